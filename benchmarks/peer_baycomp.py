"""baycomp's signed-rank test, with its 50,000 draws, of all pairs of a table's columns."""

import sys
from itertools import combinations

import baycomp
import pandas as pd

table = pd.read_csv(sys.argv[1], index_col=0)
for first, second in combinations(table, 2):
    x, y = table[first].to_numpy(), table[second].to_numpy()
    print(first, second, baycomp.two_on_multiple(x, y, rope=float(sys.argv[2])))
