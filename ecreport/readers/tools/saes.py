"""SAES's file of directions, with the columns MetricName and Maximize."""

from ecreport.model.errors import InputError
from ecreport.readers.context import Context
from ecreport.readers.numbers import read_cell
from ecreport.readers.table import Table
from ecreport.readers.words.vocabulary import key_of


def recognise(tables: list[Table], context: Context) -> list[Table]:
    results = []
    for table in tables:
        if list(map(key_of, table.names)) != ["metricname", "maximize"]:
            results.append(table)
            continue
        context.companions[table.file.path] = table.file
        context.layouts[table.file.name] = "directions of metrics"
        for line, metric, cell in zip(table.lines, *table.columns, strict=True):
            maximise = read_cell(str(cell), "point")[0]
            if maximise not in (0, 1):
                raise InputError(f"{table.place(line)}: write True or False, not '{cell}'.")
            context.declare(str(metric), "higher" if maximise else "lower", table.place(line))
    return results
