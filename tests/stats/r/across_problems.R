# Writes across_problems.json: tables of whole numbers, and what R makes of them, for Quade's test,
# the aligned ranks and the corrections of Shaffer and Finner. Needs scmamp.
# Run it in this folder: Rscript across_problems.R
library(scmamp)
set.seed(1)

numbers <- function(x) paste0("[", paste(sprintf("%.15g", x), collapse = ", "), "]")
pairs_of <- function(p) t(p)[lower.tri(p)]

case <- function(n, k, spread) {
  # Multiples of k, so that the problems' means are whole and no rounding error breaks a tie.
  scores <- k * (matrix(sample(spread, n * k, TRUE), n) + rep(seq_len(k) * spread %/% 8, each = n))
  colnames(scores) <- LETTERS[seq_len(k)]
  quade <- quade.test(scores)
  aligned <- friedmanAlignedRanksTest(scores)
  p <- friedmanAlignedRanksPost(scores)
  fields <- list(
    shape = c(n, k), scores = t(scores),
    quade = c(quade$statistic, quade$p.value), quade_pairs = pairs_of(quadePost(scores)),
    aligned = c(aligned$statistic, aligned$p.value), aligned_pairs = pairs_of(p),
    shaffer = pairs_of(adjustShaffer(p)), finner = adjustFinner(pairs_of(p))
  )
  paste0("{", paste0('"', names(fields), '": ', sapply(fields, numbers), collapse = ", "), "}")
}

cases <- c(case(6, 3, 1000), case(12, 4, 9), case(20, 5, 1000), case(9, 8, 16))
writeLines(paste0("[", paste(cases, collapse = ",\n"), "]"), "across_problems.json")
