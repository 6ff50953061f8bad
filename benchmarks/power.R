# The loop of `tprlab power`, written in R: simulate, fit with lmerTest, test.
# Arguments: a CSV file of the design's rows, the formula, the runs, the true ratio, and the SDs of
# participants and their slopes, of items and their slopes, and of the residual.

suppressPackageStartupMessages(library(lmerTest))
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[1], stringsAsFactors = TRUE)
formula <- as.formula(arguments[2])
runs <- as.integer(arguments[3])
ratio <- as.numeric(arguments[4])
sds <- as.numeric(arguments[5:9])
condition <- as.integer(data$condition)

varied <- function(by, level, slope) {
  own <- matrix(rnorm(2 * nlevels(by), 0, slope / sqrt(2)), ncol = 2)
  rnorm(nlevels(by), 0, level)[by] + own[cbind(as.integer(by), condition)]
}

set.seed(1)
taken <- system.time(found <- replicate(runs, {
  data$time <- exp(
    log(ratio) * (condition == 2) + rnorm(nrow(data), 0, sds[5]) +
      varied(data$participant, sds[1], sds[2]) + varied(data$item, sds[3], sds[4])
  )
  model <- suppressWarnings(suppressMessages(lmer(formula, data)))
  test <- contest1D(model, as.numeric(seq_along(fixef(model)) == 2))
  test[["Pr(>|t|)"]] < 0.05 && test$Estimate * log(ratio) >= 0
}))
cat(mean(found), taken[["user.self"]] + taken[["sys.self"]])
