# The sign rule makes two weighted classes of a quantity, of survival times, and of any outcome with
# covariates. A row's class is the sign of its residual, and its weight the size.

least_residual <- 1e-6
least_rows_worth <- 10

uses_sign_rule <- function(input, options) {
  usual <- if (options$published || identical(options$methods, "rrelieff")) "threshold" else "sign"
  input$kind == "survival" || length(input$covariates) > 0 ||
    (input$kind == "continuous" && (options$hits %||% usual) == "sign")
}

# A list of one vector, or of one for each of three or more classes.
outcome_residuals <- function(y, basis, weights) {
  size <- NROW(y)
  design <- if (is.null(basis)) matrix(1, size) else basis * sqrt(size)
  weights <- if (is.null(weights)) rep(1, size) else weights / mean(weights)
  residuals <- if (inherits(y, "Surv")) {
    list(martingale_residuals(y, design[, -1, drop = FALSE], weights))
  } else if (is.factor(y)) {
    classes <- sort(unique(as.integer(y)))
    if (length(classes) == 2) classes <- classes[2]
    lapply(classes, function(class) logistic_residuals(as.integer(y) == class, design, weights))
  } else {
    root <- sqrt(weights)
    list(stats::.lm.fit(root * design, root * normal_scores(y, 0))$residuals / root)
  }
  lapply(residuals, function(values) as.vector(values * (abs(values) >= least_residual)))
}

# Sorted values that are at most `slack` apart are tied.
normal_scores <- function(values, slack) {
  sorted <- cpp_order(values)
  tie <- cumsum(c(TRUE, values[sorted[-1]] - values[sorted[-length(sorted)]] > slack))
  sizes <- tabulate(tie)
  values[sorted] <- stats::qnorm((cumsum(sizes) - sizes / 2) / length(values))[tie]
  values
}

# The models warn of infinite coefficients. Those are wanted: a level with one outcome says nothing
# about the features, and is left without a residual.
logistic_residuals <- function(is_member, design, weights) {
  model <- suppressWarnings(stats::glm.fit(
    design, as.double(is_member), weights,
    start = double(ncol(design)), family = descending_binomial(),
    control = list(epsilon = 1e-12, maxit = 100)
  ))
  is_member - model$fitted.values
}

# Where classes are nearly separated, a step of glm.fit() can overshoot, and it then ends far from
# the fit. It halves only a step whose deviance is infinite, so one that rises is called that.
descending_binomial <- function() {
  family <- stats::quasibinomial()
  deviances_of <- family$dev.resids
  last <- Inf
  family$dev.resids <- function(...) {
    deviance <- sum(deviances_of(...))
    if (deviance > last * (1 + 1e-13)) Inf else (last <<- deviance)
  }
  family
}

# Covariates that put the events in order make the Cox model diverge, and leave no residual.
martingale_residuals <- function(y, design, weights) {
  if (count_events(y) == 0) {
    return(double(nrow(y)))
  }
  diverged <- function(error) {
    if (grepl("coxph.wtest|overflow", conditionMessage(error))) NA else stop(error)
  }
  residuals <- tryCatch(error = diverged, suppressWarnings(survival::coxph(
    if (ncol(design) == 0) y ~ 1 else y ~ design,
    weights = weights, ties = "efron", robust = FALSE, y = FALSE,
    control = survival::coxph.control(eps = 1e-11, iter.max = 100)
  ))$residuals)
  weighted <- weights * residuals
  imbalance <- max(0, abs(crossprod(design, weighted))) / sum(abs(weighted))
  if (isTRUE(imbalance < 1e-3)) residuals else double(nrow(y))
}

# How many rows of equal weight would carry as much information (Kish's effective sample size).
rows_worth <- function(problem) {
  weights <- 0
  for (comparison in problem$comparisons) weights <- weights + comparison$weights
  if (length(weights) == 0) length(problem$rows) else effective_size(weights)
}

effective_size <- function(weights) {
  if (any(weights > 0)) sum(weights)^2 / sum(weights^2) else 0
}

has_targets <- function(weights, targets) {
  length(weights) == 0 || any(weights[targets] > 0)
}

check_residuals <- function(problem, call) {
  if (!is_signed(problem)) {
    return(invisible())
  }
  input <- problem$input
  if (!is.null(problem$basis)) {
    worth <- rows_worth(problem)
    if (input$kind == "continuous") {
      # The normal scores of a quantity that is a sum of its covariates would still leave residuals.
      y <- standardise_numbers(input$y[problem$rows])
      if (max(abs(residuals_on(problem$basis, y))) < least_residual) worth <- 0
    }
    if (worth < least_rows_worth - 1e-6) abort_determined(names(input$covariates), worth, call)
  } else if (rows_worth(problem) == 0) {
    abort_input("The outcome {.arg {input$origin$outcome_name}} is the same in every row.", call)
  }
  usable <- vapply(lapply(problem$comparisons, `[[`, "weights"), has_targets, NA, problem$targets)
  if (!any(usable)) {
    abort_input("{.arg targets} must include a row whose outcome is not just as expected.", call)
  }
  if (!all(usable)) {
    inform("The covariates determine class {some(names(problem$classes)[!usable])}: it scores 0.")
  }
}

abort_determined <- function(names, worth, call) {
  abort_input(c(
    "The covariates determine the outcome, or there are too few rows for them: {some(names)}.",
    x = "They leave {floor(worth)} rows' worth of weight, and {least_rows_worth} are needed.",
    i = "Leave out one that is an ID or follows from the outcome, or merge small levels.",
    i = "{.code covariates = ~ 1} adjusts for nothing."
  ), call)
}
