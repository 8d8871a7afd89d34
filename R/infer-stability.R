#' How stable is a ranking?
#'
#' Scores many random subsamples of the rows, and counts how often each feature is among the best
#' `n`. A feature that owes its rank to a few samples, or to one choice of `k`, seldom is.
#'
#' Subsamples are drawn without replacement, because a repeated row would be its own nearest
#' neighbour. They are drawn within each class, within events and censored times, or within each
#' quarter of a quantity's values, and follow [set.seed()]. If a covariate marks small sets, such as
#' a subject's samples, whole sets are drawn instead. Covariates are fitted anew in each subsample.
#' Features that tie for the last places share them.
#'
#' Stability is no test: a feature that stands out by chance in the whole data also tends to in
#' parts of it. For that, see [relief_test()].
#'
#' @inheritParams relief_score
#' @inheritDotParams relief_score -x -y -method -k
#' @param n A whole number: how many features count as the top.
#' @param resamples A whole number: how many subsamples to score. More than ten million, or than
#'   would take a week, is an error.
#' @param k_values A numeric vector, for methods that take `k`: each subsample is scored with each
#'   of these.
#' @param subsample A number in (0, 1]: the share of the rows in a subsample. Each class keeps at
#'   least two rows. Interactions need many rows, so raise it if they are found only narrowly.
#' @return A [relief_fit] with the scores of the whole data, ranked by `stability`: the share of
#'   the fits that had the feature in their top `n`. With `k_values`, the scores are their mean over
#'   those, and `fit$stability$by_k` has the shares for each. `plot()` shows them.
#' @family functions that lead to findings
#' @examples
#' set.seed(1)
#' fit <- relief_stability(mpg ~ ., mtcars, n = 3, resamples = 30)
#' fit
#' plot(fit)
#'
#' relief_stability(Species ~ ., iris, "relieff", n = 1, resamples = 10, k_values = c(3, 10))
#' @export
relief_stability <- function(x, y = NULL, method = "multisurf", n = 10, resamples = 100,
                             k_values = NULL, ..., subsample = 0.5, k = NULL) {
  # `k` is a formal, or R would take it as short for `k_values`.
  check_count(n)
  check_count(resamples)
  check_share(subsample)
  ks <- stability_ks(k, k_values, method)
  options <- complete_options(list(..., k = ks[[which.max(vapply(ks, sum, 0))]]), method)
  problem <- read_problem(x, y, options)
  engine <- local_engine(problem, options)
  check_duration(
    resamples * length(ks) * (pass_seconds(engine, row_share = subsample) + 1e-3),
    "Scoring {with_commas(resamples)} subsamples", "Lower {.arg resamples}.",
    repeats = resamples
  )
  if (n >= length(engine$usable)) {
    inform(c(
      "All {length(engine$usable)} usable feature{?s} {?is/are} always in the top {n}.",
      i = "Set a smaller {.arg n}."
    ))
  }
  pass <- mean_pass(score_each_k(engine, ks, c(0, 0), options$by_class))
  close_engine(engine)

  by_k <- 0
  for (index in seq_len(resamples)) {
    rows <- draw_subsample(problem, subsample)
    by_k <- by_k + top_in_subsample(engine, rows, ks, n, (index - 1:0) / resamples) / resamples
  }
  stability <- rowMeans(by_k)
  places <- order(is_inert(engine$types), score_keys(stability), score_keys(pass$scores))
  dimnames(by_k) <- list(problem$input$table$names, unlist(ks))
  design <- list(
    n = n, resamples = resamples, subsample = subsample, by_k = if (length(ks) > 1) by_k
  )
  new_relief_fit(
    engine, pass, list(rank = order(places), stability = stability), list(stability = design)
  )
}

# A list of the values of `k` to use; its one entry is NULL for the default.
stability_ks <- function(k, k_values, method, call = rlang::caller_env()) {
  if (is.null(k_values)) {
    return(list(if (!is.null(k)) check_k(k, call = call)))
  }
  if (!is.null(k)) {
    abort_input("Give {.arg k} or {.arg k_values}, not both.", call)
  }
  check_arg(is.numeric(k_values) && length(k_values) > 0, "k_values", "a numeric vector", call)
  check_method_takes("k", check_methods(method, FALSE, call), call, arg = "k_values")
  lapply(unique(k_values), check_k, "k_values", call)
}

score_each_k <- function(engine, ks, span, by_class = FALSE) {
  Map(function(k, span) {
    score_pass(engine, span = span, k = k %||% engine$options[["k"]], by_class = by_class)
  }, ks, split_span(span, rep(1, length(ks))))
}

# Rows of the data. Targets are drawn apart from other rows, so that some are always there.
draw_subsample <- function(problem, share) {
  rows <- problem$rows
  is_target <- seq_along(rows) %in% problem$targets
  units <- matched_sets(problem$input, rows)
  groups <- if (is.null(units)) {
    units <- seq_along(rows)
    split(units, 2 * outcome_groups(problem) + is_target)
  } else {
    split(unique(units), unique(units) %in% units[is_target])
  }
  drawn <- lapply(groups, function(group) {
    group[sample.int(length(group), min(length(group), max(2, round(share * length(group)))))]
  })
  sort(rows[units %in% unlist(drawn, use.names = FALSE)])
}

# Classes, events and censored times, or the quarters of a quantity's values.
outcome_groups <- function(problem) {
  y <- unclass(problem$input$y[problem$rows])
  switch(problem$input$kind,
    class = as.vector(y),
    survival = y[, "status"],
    continuous = ceiling(4 * match(y, sort(unique(y))) / length(unique(y)))
  )
}

# For each feature and k, its share of a place in the top `n`.
top_in_subsample <- function(whole, rows, ks, n, span) {
  problem <- pose_problem(whole$problem$input, whole$options, rows)
  engine <- local_engine(problem, whole$options, whole$call, whole)
  shares <- matrix(0, length(engine$types), length(ks))
  if (length(engine$usable) > 0) {
    shares[engine$usable, ] <- unlist(lapply(score_each_k(engine, ks, span), function(pass) {
      share_of_top(pass$scores[engine$usable], n)
    }))
  }
  engine$report(span[2])
  shares
}

share_of_top <- function(scores, n) {
  keys <- score_keys(scores)
  last <- min(n, length(keys))
  edge <- sort(keys, partial = last)[last]
  (keys < edge) + (keys == edge) * (last - sum(keys < edge)) / sum(keys == edge)
}

describe_stability <- function(fit) {
  design <- fit$stability
  sprintf(
    "share of fits with the feature in the top %s, over %s subsamples of %s%% of the rows",
    with_commas(design$n), with_commas(design$resamples), signif(100 * design$subsample, 3)
  )
}
