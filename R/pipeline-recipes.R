#' Select features in a recipe
#'
#' A \pkg{recipes} step that scores the chosen predictors against the outcome when the recipe is
#' prepared, and removes all but `top_n` of them. In a workflow it is prepared anew in each
#' resample, so the assessment rows take no part in the selection:
#' see `vignette("cross-validation", "multisurf")`.
#'
#' The outcome may be classes, a quantity or a column of class `Surv`. The recipe's case weights, of
#' either kind, are the `weights` of [relief_score()]. Factors and missing values need no step
#' before this one. Put it before `step_dummy()`, so that a factor is scored as one feature.
#' Constant, empty and ID columns are always removed.
#'
#' @section Tuning and tidying:
#' Unless the grid says otherwise, `top_n = tune()` goes from 1 to 100, `k = tune()` from 1 to 20,
#' and `method = tune()` over the values of [relief_method()]. Where `method` is tuned, the methods
#' that have no `k` ignore it.
#'
#' `tidy()` gives a row for each of the `terms`, in the order of their choice, with its `score`,
#' whether it is `kept`, and the step's `id`.
#'
#' @param recipe A recipe.
#' @param ... Selectors of the predictors to choose among, such as `all_predictors()`.
#' @param top_n A whole number: how many of them to keep.
#' @param panel A flag: whether to keep those that [select_panel()] picks, and not the best scores.
#' @param turf A flag: whether to score by [turf()], which finds interactions among many features.
#' @param method A string: a method of [relief_score()]. With `turf`, one or more.
#' @inheritParams relief_score
#' @param covariates A character vector or a one-sided formula: columns to adjust the scores for.
#'   They are not scored, and stay in the data.
#' @param outcome A string: the outcome's column. By default the recipe's only outcome.
#' @param options A named list of further options of [relief_score()] or [turf()], such as
#'   `list(scaling = "rank", threads = 1)`.
#' @param role Not used, as the step makes no column.
#' @param trained A flag: whether the step has been prepared.
#' @param skip A flag: whether to skip the step when new data is baked.
#' @param id A string that identifies the step.
#' @return The recipe, with the step added.
#' @family modelling frameworks
#' @examplesIf rlang::is_installed("recipes")
#' prepared <- recipes::recipe(mpg ~ ., mtcars) |>
#'   step_relief(recipes::all_predictors(), top_n = 3, panel = TRUE) |>
#'   recipes::prep()
#' tidy(prepared, number = 1)
#' recipes::bake(prepared, head(mtcars))
#' @export
step_relief <- function(recipe, ..., top_n = 10, panel = FALSE, turf = FALSE,
                        method = c("multisurf", if (turf) "multisurf_star"), k = NULL,
                        covariates = NULL, outcome = NULL, options = list(), role = NA,
                        trained = FALSE, skip = FALSE, id = recipes::rand_id("relief")) {
  call <- rlang::current_env()
  rlang::check_installed("recipes", "to use `step_relief()`.")
  check_arg(!missing(recipe) && inherits(recipe, "recipe"), "recipe", "a {.cls recipe}")
  terms <- rlang::enquos(...)
  if (any(nzchar(names(terms)))) {
    abort_input(c(
      "There is no argument {.arg {setdiff(names(terms), '')}}.",
      i = "Options of {.fn relief_score} go in a list, as in {.code options = list(threads = 1)}."
    ), call)
  }
  step <- recipes::step(
    subclass = "relief", terms = terms, top_n = top_n, panel = check_flag(panel),
    turf = check_flag(turf), method = method, k = k, tunes_method = is.call(method),
    covariates = covariates, outcome = outcome, options = options, role = role, trained = trained,
    scores = NULL, removals = NULL, case_weights = NULL, skip = skip, id = id
  )
  check_step(step, call)
  recipes::add_step(recipe, step)
}

# Checks all but what is still to be tuned.
check_step <- function(step, call) {
  if (!is.call(step$top_n)) check_count(step$top_n, arg = "top_n", call = call)
  check_arg(is.list(step$options), "options", "a named list", call)
  if (is.call(step$method)) step$method <- "relieff"
  if (is.call(step[["k"]])) step$k <- 1
  options <- step_options(step)
  referenced_columns(options$covariates, "covariates", call)
  use_turf <- isTRUE(step$turf)
  if (use_turf) options[c("drop", "keep")] <- NULL
  with_wording(reword_for_step, call, complete_options(options, step$method, call, use_turf))
}

step_options <- function(step) {
  ignores_k <- isTRUE(step$tunes_method) && !any(step$method %in% method_options$k)
  own <- list(k = if (!ignores_k) step[["k"]], covariates = step$covariates)
  c(Filter(Negate(is.null), own), step$options)
}

# Most options go in a list. That includes the kind of `outcome`, which here names a column.
reword_for_step <- function(lines) {
  listed <- paste(setdiff(names(option_defaults), c("k", "covariates")), collapse = "|")
  lines <- gsub(sprintf("`((%s) = [^`]+)`", listed), "`options = list(\\1)`", lines)
  gsub(sprintf("(?<!outcome )`(%s)`", listed), "`options$\\1`", lines, perl = TRUE)
}

#' @rawNamespace S3method(recipes::prep, step_relief)
prep.step_relief <- function(x, training, info = NULL, ...) { # nolint: object_name_linter.
  call <- quote(step_relief())
  check_count(x$top_n, arg = "top_n", call = call)
  columns <- unname(recipes::recipes_eval_select(x$terms, training, info))
  x$scores <- stats::setNames(double(), character())
  x$removals <- character()
  if (length(columns) > 0) {
    fit <- fit_step(x, training, info, columns, call)
    x$scores <- fit$scores[best_first(fit)]
    x$removals <- setdiff(names(fit$scores), top_features(fit, x$top_n))
    x$case_weights <- if (isTRUE(fit$adjustment$row_weights)) TRUE
  }
  x$trained <- TRUE
  x
}

fit_step <- function(step, training, info, columns, call) {
  outcome <- recipe_outcome(step$outcome, info, columns, call)
  options <- step_options(step)
  weights <- info$variable[info$role %in% "case_weights"]
  if (length(weights) > 0) options$weights <- options$weights %||% weights
  others <- c(
    referenced_columns(options$covariates, "covariates", call),
    referenced_columns(options$weights, "options$weights", call)
  )
  fit_in_pipeline(
    training[intersect(c(columns, outcome, others), names(training))], outcome, step$method,
    options, isTRUE(step$turf), if (isTRUE(step$panel)) step$top_n, reword_for_step, call
  )
}

recipe_outcome <- function(outcome, info, columns, call) {
  outcome <- outcome %||% info$variable[info$role %in% "outcome"]
  if (!rlang::is_string(outcome) || !outcome %in% info$variable) {
    abort_input("The recipe must have one outcome, or {.arg outcome} must name a column.", call)
  }
  if (outcome %in% columns) {
    abort_input(c(
      "The outcome {some(outcome)} can't also be a feature.",
      i = "Select among the predictors, as {.fn all_predictors} does."
    ), call)
  }
  outcome
}

#' @rawNamespace S3method(recipes::bake, step_relief)
bake.step_relief <- function(object, new_data, ...) { # nolint: object_name_linter.
  new_data[!names(new_data) %in% object$removals]
}

#' @export
print.step_relief <- function(x, width = max(20, getOption("width") - 30), ...) {
  method <- if (is.call(x$method)) "Relief" else method_labels(x$method[1])
  title <- c(
    if (isTRUE(x$turf)) "TuRF" else method, if (isTRUE(x$panel)) "panel",
    if (x$trained) "kept " else "selection among "
  )
  kept <- setdiff(names(x$scores), x$removals)
  recipes::print_step(kept, x$terms, x$trained, paste(title, collapse = " "), width, x$case_weights)
  invisible(x)
}

#' @export
tidy.step_relief <- function(x, ...) {
  terms <- if (x$trained) names(x$scores) else recipes::sel2char(x$terms)
  kept <- if (x$trained) !terms %in% x$removals else NA
  tibble::tibble(terms = terms, score = unname(x$scores %||% NA_real_), kept = kept, id = x$id)
}

#' @rawNamespace S3method(generics::tunable, step_relief)
tunable.step_relief <- function(x, ...) { # nolint: object_name_linter.
  tibble::tibble(
    name = c("top_n", "method", "k"),
    call_info = list(
      list(pkg = "dials", fun = "num_terms", range = c(1L, 100L)),
      list(pkg = "multisurf", fun = "relief_method"),
      list(pkg = "dials", fun = "neighbors", range = c(1L, 20L))
    ),
    source = "recipe", component = "step_relief", component_id = x$id
  )
}

#' @rawNamespace S3method(generics::required_pkgs, step_relief)
required_pkgs.step_relief <- function(x, ...) { # nolint: object_name_linter.
  "multisurf"
}

#' The Relief method as a tuning parameter
#'
#' What \pkg{tune} tries for `method = tune()` in [step_relief()].
#'
#' @param values A character vector of methods of [relief_score()].
#' @return A \pkg{dials} parameter.
#' @family modelling frameworks
#' @examplesIf rlang::is_installed("dials")
#' relief_method(c("multisurf", "relieff"))
#' @export
relief_method <- function(values = c("multisurf", "multisurf_star", "multiswrfdb", "relieff")) {
  rlang::check_installed("dials", "to use `relief_method()`.")
  values <- check_methods(values, several = TRUE, rlang::current_env())
  dials::new_qual_param("character", values, label = c(relief_method = "Relief method"))
}
