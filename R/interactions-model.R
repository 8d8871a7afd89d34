# The base model is what both regressions of every test hold. It is a plain list, by row in use.
#   kind          of the outcome
#   basis         orthonormal: the intercept, the covariates and the main effects
#   main_effects  their positions among the features
#   predictors    the linear ones of its fit, a column for each response
#   residuals     likewise
# Classes add `classes`, numbered from the smallest up, and `patterns`, which are equal where rows
# of the basis are. Survival adds `follow_up`, and a quantity its `values` and `normal_scores`.

most_main_effects <- 20

base_model <- function(opened, span) {
  engine <- opened$engine
  model <- fit_base(opened, covariate_model(engine$problem$input))
  covariates <- names(engine$problem$input$covariates)
  if (length(covariates) > 0) check_model_residuals(model, covariates, engine$call)
  left <- engine$usable[opened$levels[engine$usable] <= level_limit]
  level <- finding_level / length(engine$usable)
  for (step in split_span(span, 0.8^seq_len(most_main_effects))) {
    strongest <- strongest_main_effect(opened, model, left, level, step)
    if (length(strongest) == 0) break
    model <- fit_base(opened, add_main_effect(opened, model, strongest))
    left <- left[left != strongest]
  }
  model
}

covariate_model <- function(input) {
  y <- input$y[input$rows]
  size <- length(input$rows)
  has_numbers <- !all(vapply(input$covariates, is.factor, NA))
  outcome <- switch(input$kind,
    class = list(
      classes = match(as.integer(y), intersect(order(tabulate(y)), as.integer(y))),
      patterns = if (has_numbers) integer() else covariate_levels(input)
    ),
    survival = list(follow_up = follow_up(y)),
    continuous = list(values = standardise_numbers(y))
  )
  c(outcome, list(
    kind = input$kind, basis = covariate_basis(input) %||% matrix(1 / sqrt(size), size),
    main_effects = integer(), predictors = matrix(0, size, max(outcome$classes, 2) - 1)
  ))
}

# For each row, how many event times precede its entry and its exit, and whether it has an event.
follow_up <- function(y) {
  y <- unclass(survival::aeqSurv(y))
  exit <- y[, ncol(y) - 1]
  event <- y[, "status"] == 1
  times <- sort(unique(exit[event]))
  cbind(if (ncol(y) == 3) findInterval(y[, 1], times) else 0L, findInterval(exit, times), event)
}

fit_base <- function(opened, model) {
  if (model$kind != "continuous") {
    model[c("predictors", "residuals")] <-
      with_engine_errors(opened$engine, cpp_fit_base(opened$handle, model))
    return(model)
  }
  # The values are of size 1, and residuals that differ by rounding error alone are tied.
  model$normal_scores <- normal_scores(drop(residuals_on(model$basis, model$values)), 1e-11)
  model$residuals <- residuals_on(model$basis, model$normal_scores)
  model
}

check_model_residuals <- function(model, covariates, call) {
  sizes <- rowSums(abs(model$residuals))
  worth <- effective_size(sizes[sizes >= least_residual])
  if (worth < least_rows_worth) abort_determined(covariates, worth, call)
}

# Its position, if it passes `level`. A score test picks the features that get the final one.
strongest_main_effect <- function(opened, model, columns, level, span) {
  responses <- lapply(screen_responses(model), probe_response, model$basis)
  scores <- run_on_factors(opened, cpp_score_main_effects, responses, columns, span = span)
  df <- pmax(scores$df, 1)
  reach <- scores$statistic / needed_statistic(model, level, seq_len(max(df, 1)))[df]
  near <- which(reach >= 0.45 * max(reach, 1))
  near <- cbind(columns[utils::head(near[order(-reach[near])], 100)])
  log_p <- test_sets(opened, model, near, span[c(2, 2)])$log_p
  best <- utils::head(order_tests(log_p, near), 1)
  near[best][log_p[best] < log(level)]
}

# See src/core/interactions/main_effects.h.
probe_response <- function(response, basis) {
  root <- sqrt(response$weights)
  weighted <- orthonormal_basis(root * basis)
  scores <- response$scores / pmax(root, .Machine$double.xmin)
  probes <- root * cbind(weighted, residuals_on(weighted, scores))
  list(weights = response$weights, probes = probes)
}

add_main_effect <- function(opened, model, column) {
  term <- with_engine_errors(opened$engine, cpp_main_effect(opened$handle, column))
  model$basis <- orthonormal_basis(cbind(model$basis, term))
  model$main_effects <- c(model$main_effects, column)
  if (length(model$patterns) > 0) {
    crossed <- list(model$patterns, drop(term %*% seq_len(ncol(term))))
    is_discrete <- opened$engine$types[column] == "discrete"
    model$patterns <- if (is_discrete) group_numbers(crossed) else integer()
  }
  model
}
