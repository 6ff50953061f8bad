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

refit <- function(title, file, formula, factors, baselines) {
  cat("\n====", title, "====\n\n")
  data <- read.csv(file, fileEncoding = "UTF-8-BOM")
  for (name in names(factors)) {
    data[[name]] <- factor(data[[name]], seq_along(factors[[name]]), factors[[name]])
  }
  print(formula, showEnv = FALSE)
  is_mixed <- "|" %in% all.names(formula)
  model <- if (is_mixed) best_lmer(formula, data) else lm(formula, data)
  print(summary(model), correlation = FALSE)

  # Each condition against each baseline that the design can tell it from.
  beta <- if (is_mixed) fixef(model) else coef(model, complete = FALSE)
  is_term <- function(level) names(beta) == paste0("condition", levels(data$condition)[level])
  ratios <- do.call(rbind, lapply(baselines, function(pair) {
    weights <- is_term(pair[1]) - is_term(pair[2])
    estimate <- sum(weights * beta)
    se <- sqrt(sum(weights * as.vector(vcov(model, complete = FALSE) %*% weights)))
    df <- if (is_mixed) contest1D(model, weights)$df else df.residual(model)
    half <- qt(0.975, df) * se
    data.frame(
      condition = levels(data$condition)[pair[1]], baseline = levels(data$condition)[pair[2]],
      ratio = exp(estimate), lower = exp(estimate - half), upper = exp(estimate + half),
      se = se, df = df, p = 2 * pt(-abs(estimate / se), df)
    )
  }))
  if (!is.null(ratios)) {
    ratios$p_holm <- p.adjust(ratios$p, "holm")
    cat("\nRatios:\n")
    print(ratios, row.names = FALSE)
  }
  invisible(list(model = model, ratios = ratios))
}
