# lmerTest's fit of a formula to a CSV file, and the least CPU time of some runs.
# Arguments: the file, the formula, the file to write, the number of timed runs.

suppressPackageStartupMessages(library(lmerTest))
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[1], stringsAsFactors = TRUE)
formula <- as.formula(arguments[2])

seconds <- Inf
for (run in seq_len(as.integer(arguments[4]))) {
  taken <- system.time(coef(summary(lmer(formula, data))))
  seconds <- min(seconds, taken[["user.self"]] + taken[["sys.self"]])
}

model <- lmer(formula, data)
found <- coef(summary(model))
write.csv(
  data.frame(
    term = rownames(found), estimate = found[, 1], se = found[, 2], df = found[, 3], p = found[, 5],
    criterion = REMLcrit(model), sigma = sigma(model), singular = isSingular(model), seconds = seconds
  ),
  arguments[3],
  row.names = FALSE
)
