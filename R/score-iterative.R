#' Feed scores back as weights in the distance
#'
#' Scores the features, lets those that scored well count for more in the distance, and scores
#' again. No feature is dropped, so all scores come from the same last pass.
#'
#' After each pass, the scores are clipped at 0 and divided by the best. Among `p` features, each
#' then aims for `1 + score * sqrt(p / 20)` times its first weight, which is 1 or its entry in
#' `feature_weights`. The bound matters: a feature that rules the distance is the same in all
#' neighbours, and loses its own score. Strong signals gain most, so a much weaker second one may
#' rank a little lower than after one pass.
#'
#' Weighted genotypes can't use the fastest kernels, so [turf()] is much faster on wide data.
#'
#' @inheritParams relief_score
#' @inheritDotParams relief_score -x -y -method
#' @param damping A number in \[0, 1): the share of the way to its aim that a weight holds back.
#' @param tolerance A positive number. The weights have settled when none moves by this share of
#'   the largest.
#' @param iterations A whole number: the most passes to make.
#' @return A [relief_fit]. Its data frame also has the `weight` of each feature in the last pass.
#'   `fit$iterations` is the number of passes made, and `fit$settled` whether the weights settled.
#' @family methods beyond one pass
#' @examples
#' iterative_relief(Species ~ ., iris)
#' @export
iterative_relief <- function(x, y = NULL, method = "multisurf", ..., damping = 0.5,
                             tolerance = 0.01, iterations = 30) {
  check_arg(is_within(damping, 0, 1) && damping < 1, "damping", "a number, at least 0 and below 1")
  check_positive(tolerance)
  check_count(iterations)
  options <- complete_options(list(...), method)
  refuse_given_distances(options)
  engine <- local_engine(read_problem(x, y, options), options)
  last <- reweigh(engine, damping, tolerance, iterations)

  fit <- new_relief_fit(engine, last$pass, list(weight = last$weights), list(
    iterations = last$passes, settled = last$ending == "settled",
    reweighting = list(ending = last$ending, damping = damping)
  ))
  if (!fit$settled) inform("Iterative Relief: {describe_iterations(fit)}.")
  fit
}

describe_iterations <- function(fit) {
  ending <- switch(fit$reweighting$ending,
    settled = "the weights settled after %s",
    limit = "the weights had not settled at the limit of %s",
    flat = "stopped after %s, as no feature scored above 0"
  )
  sprintf(ending, cli::pluralize("{fit$iterations} pass{?es}"))
}

# The last pass, its weights, and why it was the last.
reweigh <- function(engine, damping, tolerance, iterations) {
  first <- upcoming <- selected_features(engine)$weights * !is_inert(engine$types)
  boost <- sqrt(length(engine$usable) / 20)
  for (passes in seq_len(iterations)) {
    weights <- upcoming
    if (passes > 1) use_features(engine, engine$usable, weights)
    pass <- score_pass(engine, span = (passes - 1:0) / iterations, by_class = FALSE)
    aim <- first * (1 + boost * pmax(pass$scores, 0) / max(pass$scores))
    upcoming <- damping * weights + (1 - damping) * aim
    moved <- max(abs(upcoming - weights)) / max(weights)
    ending <- if (max(pass$scores) <= 1e-12) "flat" else if (moved < tolerance) "settled"
    if (!is.null(ending)) break
    engine$report(passes / iterations)
  }
  if (engine$options$by_class) pass <- score_pass(engine, span = c(1, 1))
  list(pass = pass, weights = weights, passes = passes, ending = ending %||% "limit")
}
