#' Drop the worst features and score again
#'
#' Among tens of thousands of features, noise decides who is a neighbour, and one pass loses
#' interactions. TuRF (tuned ReliefF) scores, drops the worst share and scores what is left, until
#' `keep` features remain. Each round finds better neighbours than the one before.
#'
#' A last pass of the first method then scores every feature, dropped or not, on the distances of
#' the survivors. That one score ranks them all. Given several methods, a feature survives by its
#' best rank among them. The default pairs MultiSURF*, which is the best at two-way interactions,
#' with MultiSURF, which keeps main effects. For a pair without main effects among 100,000
#' features, `method = "multisurf_star"` alone is surer (see
#' `vignette("benchmark-2018", "multisurf")`), and [find_interactions()] tests every pair.
#'
#' The data is encoded once, the methods share their distances, and feature types and the ramp stay
#' as they were in the first round. With the default `drop`, the rounds together score four times as
#' many features as one pass, for each method; `vignette("plink", "multisurf")` has measured times.
#'
#' @inheritParams relief_score
#' @param method A character vector of one or more methods of [relief_score()].
#' @param drop A number in (0, 1]: the share of the remaining features that a round drops, rounded
#'   down, and at least one.
#' @param keep A whole number: how many features survive. Data with no more than that gets one pass.
#' @inheritDotParams relief_score -x -y -method -k
#' @return A [relief_fit]. Its data frame also has the last `round` that each feature reached.
#' @references
#' Moore and White (2007). Tuning ReliefF for genome-wide genetic analysis. In *Evolutionary
#' Computation, Machine Learning and Data Mining in Bioinformatics*, 166-175.
#' @family methods beyond one pass
#' @examples
#' set.seed(1)
#' snps <- matrix(rbinom(300 * 2000, 2, 0.5), 300)
#' y <- (snps[, 3] + snps[, 7]) %% 2
#' top_features(multisurf(snps, y), 2)
#' top_features(turf(snps, y), 2)
#' @export
turf <- function(x, y = NULL, method = c("multisurf", "multisurf_star"), drop = 0.25, keep = 100,
                 ..., k = NULL) {
  # `k` is a formal so that R does not take it as short for `keep`.
  check_share(drop)
  check_count(keep)
  options <- complete_options(list(k = k, ...), method, several = TRUE)
  refuse_given_distances(options)
  engine <- local_engine(read_problem(x, y, options), options)
  tuned <- run_turf(engine, drop, keep)
  new_relief_fit(
    engine, tuned$pass, list(round = tuned$round),
    list(turf = list(sizes = tuned$sizes, drop = drop))
  )
}

# The last `pass`, the last `round` that each feature reached, and the `sizes` of the rounds.
run_turf <- function(engine, drop, keep, span = c(0, 1)) {
  survivors <- engine$usable
  sizes <- round_sizes(length(survivors), drop, keep)
  costs <- length(engine$options$methods) * sizes[-length(sizes)]
  if (length(costs) > 1000) {
    check_duration(
      sum(pass_seconds(engine, feature_share = costs / sizes[1])),
      "{with_commas(length(sizes))} rounds", "Raise {.arg drop}.", engine$call
    )
  }
  spans <- split_span(span, c(costs, sizes[1]))
  reached <- replace(rep(NA_integer_, length(engine$types)), survivors, 1L)
  for (round in seq_along(costs)) {
    best <- sort(order_by_best_rank(engine, survivors, spans[[round]])[seq_len(sizes[round + 1])])
    if (!has_weight(engine, best)) break
    survivors <- best
    reached[survivors] <- round + 1L
  }
  use_features(engine, survivors, scored = engine$usable)
  list(
    pass = score_pass(engine, span = spans[[length(spans)]]), round = reached,
    sizes = sizes[seq_len(reached[survivors[1]])]
  )
}

# How many features each round scores.
round_sizes <- function(count, drop, keep) {
  sizes <- count
  while (count > keep) {
    count <- max(keep, count - max(1, floor(drop * count + 1e-9)))
    sizes[length(sizes) + 1] <- count
  }
  sizes
}

# Every method's first feature, then every method's second, and so on.
order_by_best_rank <- function(engine, columns, span) {
  methods <- engine$options$methods
  spans <- split_span(span, c(0.5, rep(1, length(methods))))
  use_features(engine, columns, span = spans[[1]])
  orders <- Map(function(method, span) {
    order(score_keys(score_pass(engine, method, span, by_class = FALSE)$scores[columns]))
  }, methods, spans[-1])
  columns[unique(as.vector(do.call(rbind, orders)))]
}

describe_rounds <- function(fit) {
  sizes <- fit$turf$sizes
  if (length(sizes) == 1) {
    return("one round only")
  }
  sprintf(
    "%d rounds from %s to %s features, dropping %s%% in each",
    length(sizes), with_commas(sizes[1]), with_commas(min(sizes)),
    format(100 * fit$turf$drop, digits = 3)
  )
}
