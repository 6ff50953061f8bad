# Refits the report's models with lmerTest. In this folder, run: Rscript refit.R
# Each model-N.csv has the rows of one model. Its factors are numbered, and are named below.

suppressPackageStartupMessages(library(lmerTest))

# On a singular fit, lme4's default optimiser can stop short, so the best of three is kept.
best_lmer <- function(formula, data) {
  best <- lmer(formula, data)
  for (optimiser in if (isSingular(best)) c("bobyqa", "Nelder_Mead")) {
    control <- lmerControl(optimizer = optimiser)
    other <- suppressWarnings(suppressMessages(lmer(formula, data, control = control)))
    if (REMLcrit(other) < REMLcrit(best) - 1e-4) best <- other
  }
  best
}

fit_model <- function(title, file, formula, factors) {
  cat("\n====", title, "====\n\n")
  data <- read.csv(file, fileEncoding = "UTF-8-BOM")
  for (name in names(factors)) {
    data[[name]] <- factor(data[[name]], seq_along(factors[[name]]), factors[[name]])
  }
  print(formula, showEnv = FALSE)
  model <- if ("|" %in% all.names(formula)) best_lmer(formula, data) else lm(formula, data)
  print(summary(model), correlation = FALSE)
  model
}

# A weighted sum of the coefficients of some terms. A factor's first level has none, and counts 0.
test_sum <- function(model, terms, weights) {
  is_mixed <- inherits(model, "merMod")
  beta <- if (is_mixed) fixef(model) else coef(model, complete = FALSE)
  weights <- as.vector(outer(names(beta), terms, "==") %*% weights)
  estimate <- sum(weights * beta)
  se <- sqrt(sum(weights * as.vector(vcov(model, complete = FALSE) %*% weights)))
  df <- if (is_mixed) contest1D(model, weights)$df else df.residual(model)
  half <- qt(0.975, df) * se
  data.frame(
    estimate,
    lower = estimate - half, upper = estimate + half, se, df, p = 2 * pt(-abs(estimate / se), df)
  )
}

# A model of log times: each condition against each baseline that the design can tell it from.
refit <- function(title, file, formula, factors, baselines) {
  model <- fit_model(title, file, formula, factors)
  ratios <- do.call(rbind, lapply(baselines, function(pair) {
    both <- factors$condition[pair]
    found <- test_sum(model, paste0("condition", both), c(1, -1))
    data.frame(
      condition = both[1], baseline = both[2], ratio = exp(found$estimate),
      exp(found[c("lower", "upper")]), found[c("se", "df", "p")]
    )
  }))
  if (!is.null(ratios)) {
    ratios$p_holm <- p.adjust(ratios$p, "holm")
    cat("\nRatios:\n")
    print(ratios, row.names = FALSE)
  }
  invisible(list(model = model, ratios = ratios))
}

# A model of reviewers' scores. Each test is a name, some terms and their weights.
refit_review <- function(title, file, formula, factors, tests) {
  model <- fit_model(title, file, formula, factors)
  differences <- do.call(rbind, lapply(tests, function(test) {
    data.frame(of = test[[1]], test_sum(model, test[[2]], test[[3]]))
  }))
  cat("\nDifferences, with p before Holm's correction:\n")
  print(differences, row.names = FALSE)
  invisible(list(model = model, differences = differences))
}
