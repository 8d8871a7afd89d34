#' The result of a Relief analysis
#'
#' A `relief_fit` is a small plain list that holds no data and can be kept with [saveRDS()].
#' `fit$scores` is a named numeric vector in the order of the columns. A score near 0 means that
#' the feature says nothing about the outcome. Scores lie between -1 and 1, or -2 and 2 for star
#' methods, and are comparable only within one fit. With `by_class = TRUE`, `fit$class_scores` has a
#' column of scores for each class.
#'
#' @param x,object A `relief_fit`.
#' @param n A whole number, or `Inf` for all: how many features `print()` and `summary()` show.
#' @param ... Not used.
#' @return `as.data.frame()` and `tidy()` give a data frame, best first: `feature`, `column` (its
#'   position in the data; `NA` if a formula computed it), `score`, `rank`, `type`, `higher_in`, and
#'   whatever else is known of each feature. Equal scores keep the order of the columns, and inert
#'   features come last.
#'
#'   `higher_in` is the class in which the feature's mean is highest; for a quantity,
#'   `"high values"` or `"low values"`; and for survival, `"short survival"` or `"long survival"`.
#'   It allows for covariates and weights, and is `NA` for unordered categories and ties. It says
#'   little of a feature that acts only through an interaction.
#'
#'   `summary()` gives a list that prints the settings, the data, what the safeguards did and the
#'   best features.
#' @seealso [top_features()], [plot.relief_fit()]
#' @examples
#' fit <- multisurf(Species ~ ., iris)
#' fit$scores
#' as.data.frame(fit)
#' summary(fit)
#' @name relief_fit
NULL

# Raised when a fit's layout changes, so that a saved fit is converted or refused, never misread.
fit_format <- 2L
own_version <- unname(getNamespaceVersion("multisurf"))

# `pass` has the scores and the tally. `extras` are further columns with an entry for each feature;
# a `rank` among them replaces the order of the scores. `details` are further fields of the fit.
new_relief_fit <- function(engine, pass, extras = list(), details = list(),
                           methods = engine$options$methods) {
  problem <- engine$problem
  table <- problem$input$table
  origin <- problem$input$origin
  observed <- engine$observed
  targets <- length(problem$targets)
  rows <- length(problem$rows)
  top <- which.max(pass$scores)
  fit <- list(
    scores = stats::setNames(pass$scores, table$names),
    features = c(
      list(column = origin$positions, type = engine$types, higher_in = engine$higher_in),
      feature_annotation(table, observed$means, observed$gaps, rows, engine$call), extras
    ),
    inputs = origin$inputs,
    input_columns = origin$input_columns,
    unnamed_columns = origin$unnamed_columns,
    method = methods,
    settings = fit_settings(engine, methods),
    rows = c(used = rows, dropped = table$storage$size - rows, targets = targets),
    missing = observed$missing / rows / length(engine$usable),
    outcome = fit_outcome(problem$input, problem$classes),
    adjustment = fit_adjustment(problem),
    neighbours = pass$tally[c("hits", "misses")] / targets,
    safeguards = pass$tally[c("topped_up", "one_sided")],
    # Tells one outcome from another, and by the best feature one set of samples from another.
    fingerprint = list(outcome = origin$outcome_key, place = top, values = column_key(table, top)),
    version = own_version,
    format = fit_format
  )
  if (!is.null(pass$class_scores)) {
    fit$class_scores <- `dimnames<-`(pass$class_scores, list(table$names, names(problem$classes)))
  }
  `class<-`(c(fit, details), "relief_fit")
}

fit_outcome <- function(input, classes) {
  list(
    name = input$origin$outcome_name, inputs = input$origin$outcome_inputs, kind = input$kind,
    classes = classes, events = if (input$kind == "survival") count_events(input$y[input$rows])
  )
}

# NULL if all rows weigh the same.
fit_adjustment <- function(problem) {
  input <- problem$input
  if (is_signed(problem) || !is.null(input$weights)) {
    list(
      sign_rule = is_signed(problem), covariates = names(input$covariates),
      categorical = vapply(input$covariates, is.factor, NA, USE.NAMES = FALSE),
      curves = has_curves(input, problem$rows), row_weights = !is.null(input$weights),
      rows_worth = rows_worth(problem)
    )
  }
}

fit_settings <- function(engine, methods) {
  options <- engine$options
  problem <- engine$problem
  counts_neighbours <- any(methods %in% method_options$k)
  list(
    assay = problem$input$table$assay,
    published = options$published,
    k = if (counts_neighbours) neighbour_count(options[["k"]], length(problem$rows)),
    decay = if (counts_neighbours) options$decay,
    miss_weights = if (any(methods %in% method_options$miss_weights)) options$miss_weights,
    distance = if (is.character(options$distance)) options$distance else "given",
    scaling = options$scaling,
    weighted = !is.null(problem$input$feature_weights),
    ramp = engine$ramp,
    ramp_chosen = is.logical(options$ramp),
    discrete_scale = engine$discrete_scale,
    balance = options$balance && problem$input$kind == "class" && !is_signed(problem)
  )
}

check_fit <- function(fit, call = rlang::caller_env()) {
  is_fit <- !missing(fit) && inherits(fit, "relief_fit")
  check_arg(is_fit, "fit", "a {.cls relief_fit}, such as {.fn multisurf} returns", call)
  if (isTRUE(fit$format > fit_format)) {
    abort_input("This fit was made by a newer version of multisurf. Update the package.", call)
  }
  fit
}

check_data_given <- function(data, call = rlang::caller_env()) {
  if (missing(data)) {
    abort_input("{.arg data} is missing. A fit does not hold the data that was scored.", call)
  }
  data
}

# The features' places in `fit$scores`, best first.
best_first <- function(fit) {
  if (is.null(fit$features[["rank"]])) {
    order_scores(fit$scores, is_inert(fit$features$type))
  } else {
    order(fit$features$rank)
  }
}

# Scores that differ by rounding error alone keep the order of the columns.
order_scores <- function(scores, last) {
  order(last, score_keys(scores), method = "radix")
}

# Lowest for the best score, and equal where scores are.
score_keys <- function(scores) {
  -round(unname(scores) * 1e12)
}

#' @rdname relief_fit
#' @export
as.data.frame.relief_fit <- function(x, ...) {
  places <- best_first(check_fit(x))
  features <- lapply(x$features, `[`, places)
  if (!is.null(features$higher_in)) features$higher_in <- as.character(features$higher_in)
  list2DF(c(
    list(
      feature = names(x$scores)[places], column = features$column, score = unname(x$scores)[places],
      rank = seq_along(places), type = as.character(features$type)
    ),
    features[setdiff(names(features), c("column", "rank", "type"))]
  ))
}

#' @importFrom generics tidy
#' @export
generics::tidy

#' @rdname relief_fit
#' @export
tidy.relief_fit <- as.data.frame.relief_fit
