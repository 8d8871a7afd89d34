#' Choose the best features
#'
#' `top_features()` names the best features of a fit, and `select_features()` takes them from the
#' data. A feature must meet every limit that is given; with none, the best ten are chosen, or the
#' panel of [select_panel()]. Inert features are never chosen. To judge a model fairly, select
#' inside each cross-validation fold.
#'
#' @param fit A [relief_fit].
#' @param n A whole number: at most this many features.
#' @param prop A number in (0, 1]: at most this share of the usable features, rounded up.
#' @param threshold A number: the least score.
#' @param fdr A number in (0, 1]: the false discovery rate, for a fit with p-values.
#' @param absolute A flag: whether to rank by the size of the score, whatever its sign. Star
#'   methods can give main effects negative scores.
#' @param positions A flag: whether to give column numbers in the data that was scored, which tell
#'   features with the same name apart.
#' @param data A data frame, matrix or other container that has the features.
#' @param ... Limits, passed on to `top_features()`.
#' @return `top_features()` gives a character or integer vector, best first. `select_features()`
#'   gives those columns of `data`, in the same kind of container, followed by the outcome's column
#'   if it has one. For a term such as `log(a)` it keeps `a`. The result has the attribute
#'   `selected_by`, by which [relief_test()] knows not to test it on the same samples and outcome.
#' @examples
#' fit <- multisurf(mpg ~ ., mtcars)
#' top_features(fit, 3)
#' top_features(fit, threshold = 0.3)
#' head(select_features(fit, mtcars, prop = 0.2))
#' @export
top_features <- function(fit, n = NULL, prop = NULL, threshold = NULL, fdr = NULL,
                         absolute = FALSE, positions = FALSE) {
  places <- chosen_places(fit, n, prop, threshold, fdr, absolute, call = rlang::current_env())
  if (check_flag(positions)) fit$features$column[places] else names(fit$scores)[places]
}

# The chosen features' places in `fit$scores`.
chosen_places <- function(fit, n = NULL, prop = NULL, threshold = NULL, fdr = NULL,
                          absolute = FALSE, ..., call) {
  check_fit(fit, call)
  check_option_names(rlang::names2(list(...)), c("n", "prop", "threshold", "fdr", "absolute"), call)
  eligible <- is_eligible(fit)
  scores <- if (check_flag(absolute, call = call)) abs(fit$scores) else fit$scores
  places <- if (absolute) order_scores(scores, !eligible) else best_first(fit)
  most <- min(
    if (is.null(c(n, prop, threshold, fdr))) fit[["panel"]]$size %||% 10 else Inf,
    if (!is.null(n)) check_limit(n, call = call),
    if (!is.null(prop)) ceiling(check_share(prop, call = call) * sum(eligible) - 1e-9)
  )
  check_arg(is.null(threshold) || is_number(threshold), "threshold", "a number", call)
  eligible <- eligible & scores >= (threshold %||% -Inf)
  if (!is.null(fdr)) eligible <- eligible & meets_fdr(fit, fdr, call)
  places <- places[which(eligible[places])]
  places[seq_len(min(most, length(places)))]
}

is_eligible <- function(fit) {
  fit$features$kept %||% !is_inert(fit$features$type)
}

meets_fdr <- function(fit, fdr, call) {
  if (is.null(fit$features$q_value)) {
    abort_input("{.arg fdr} needs p-values. Make the fit with {.fn relief_test}.", call)
  }
  test <- fit$test
  if (isTRUE(check_share(fdr, call = call) < test$finest_fdr)) {
    inform(c(
      "Some features beat all {with_commas(test$permutations)} permutations, too few for this FDR.",
      i = "Run {.fn relief_test} with more {.arg permutations}."
    ))
  }
  fit$features$q_value <= fdr
}

#' @rdname top_features
#' @export
select_features <- function(fit, data, ...) {
  call <- rlang::current_env()
  places <- chosen_places(fit, ..., call = call)
  table <- list(names = column_names(check_data_given(data, call), call))
  outcome <- match(fit$outcome$inputs, table$names)
  columns <- unique(c(locate_features(fit, places, table, call), outcome[!is.na(outcome)]))
  mark_selection(take_columns(data, columns), fit, places, call)
}

# Where some of a fit's features are in a table, which may have been rearranged since.
locate_features <- function(fit, places, table, call) {
  check_unnamed_columns(fit$unnamed_columns, table$names, call)
  names <- names(fit$scores)
  columns <- fit$features$column
  plain <- !is.na(columns)
  if (!identical(table$names[columns[plain]], names[plain])) {
    columns <- match_repeated(names, table$names)
  }
  inputs <- fit[["inputs"]][names[places][!plain[places]]]
  absent <- c(
    names[places[plain[places] & is.na(columns[places])]],
    setdiff(intersect(unlist(inputs), fit$input_columns), table$names)
  )
  if (length(absent) > 0) {
    hint <- if (any(absent %in% table$names)) "A name must repeat as often as it does in the fit."
    abort_input(c("Can't find {some(absent)} in {.arg data}.", i = hint), call)
  }
  found <- as.list(columns[places])
  found[!plain[places]] <- lapply(inputs, match, table$names)
  found <- as.integer(unlist(found))
  found[!is.na(found)]
}

# Made-up names match those of any other data without names, whatever its columns hold.
check_unnamed_columns <- function(count, names, call) {
  if (!is.null(count) && count != length(names) && cpp_are_default_names(names)) {
    abort_input(c(
      "{.arg data} has {length(names)} column{?s}, but the data that was scored had {count}.",
      i = "Features without names are found by position, so give the same columns."
    ), call)
  }
}

# As match(), but the second of a name goes with the second, and only if both have as many.
match_repeated <- function(names, known) {
  own <- match(names, names)
  other <- match(known, names)
  agree <- tabulate(own, length(names)) == tabulate(other, length(names))
  sorted <- function(ids) order(replace(ids, !agree[ids], NA), na.last = NA)
  replace(rep(NA_integer_, length(names)), sorted(own), sorted(other))
}
