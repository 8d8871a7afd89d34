#' Score random subsets of the features
#'
#' Very large scale (VLS) Relief scores many random subsets of the features, and gives each feature
#' the best score that it had in any. In a subset that holds all the features of an interaction,
#' less noise hides them. That finds interactions of four or five features among a few dozen, which
#' one pass misses. For pairs among many thousands of features, [turf()] is faster.
#'
#' Subsets are dealt from shuffled packs of all features, so each feature is scored about equally
#' often. They follow [set.seed()]. A best score is biased upwards: noise scores above 0.
#'
#' An interaction is found only if some subset holds all its features. With the defaults, any given
#' pair has a 99% chance of that, as do any five features among 20. The printed fit gives the chance
#' for a pair.
#'
#' @inherit relief_score params return
#' @param size A whole number: the features in a subset. By default an eighth of them, and at least
#'   10. Data with no more than that gets one pass.
#' @param subsets A whole number: how many subsets to draw, which must be enough to hold every
#'   feature. By default 300, or as many more as that takes. More than ten million, or than would
#'   take a week, is an error.
#' @inheritDotParams relief_score -x -y -method
#' @references
#' Eppstein and Haake (2008). Very large scale ReliefF for genome-wide association analysis. In
#' *IEEE Symposium on Computational Intelligence in Bioinformatics and Computational Biology*,
#' 112-119.
#' @family methods beyond one pass
#' @examples
#' set.seed(1)
#' snps <- matrix(rbinom(600 * 20, 2, 0.5), 600)
#' y <- rowSums(snps[, 1:4]) %% 2
#' top_features(vls_relief(snps, y, subsets = 100), 4)
#' @export
vls_relief <- function(x, y = NULL, method = "relieff", size = NULL, subsets = NULL, ...) {
  if (!is.null(size)) check_count(size)
  if (!is.null(subsets)) check_count(subsets)
  options <- complete_options(list(...), method)
  refuse_given_distances(options)
  engine <- local_engine(read_problem(x, y, options), options)
  count <- length(engine$usable)
  size <- min(size %||% max(10, ceiling(count / 8)), count)
  subsets <- if (size == count) 1 else settle_subsets(subsets, size, count)
  check_duration(
    subsets * pass_seconds(engine, feature_share = size / count),
    "Scoring {with_commas(subsets)} subsets", "Lower {.arg subsets}.",
    repeats = subsets
  )
  # The chance that two given features share a subset.
  chance <- if (size == count) 1 else 1 - (1 - size * (size - 1) / count / (count - 1))^subsets
  vls <- list(size = size, subsets = subsets, pair_chance = chance)
  new_relief_fit(engine, best_of_subsets(engine, size, subsets), details = list(vls = vls))
}

settle_subsets <- function(subsets, size, count, call = rlang::caller_env()) {
  least <- ceiling(count / size)
  if (isTRUE(subsets < least)) {
    abort_input(c(
      "{subsets} subset{?s} of {size} can't hold all {count} features.",
      i = "Set {.arg subsets} to at least {least}, or raise {.arg size}."
    ), call)
  }
  subsets %||% max(300, least)
}

best_of_subsets <- function(engine, size, subsets) {
  deal <- subset_dealer(engine$usable, size)
  # A column for the scores, and with `by_class` one for each class.
  width <- 1 + engine$options$by_class * length(engine$problem$classes)
  best <- matrix(ifelse(is_inert(engine$types), 0, -Inf), length(engine$types), width)
  tally <- 0
  for (index in seq_len(subsets)) {
    columns <- deal()
    use_features(engine, sort(c(columns, weighted_stand_in(engine, columns))))
    pass <- score_pass(engine, span = (index - 1:0) / subsets)
    best[columns, ] <- pmax(best[columns, ], c(pass$scores[columns], pass$class_scores[columns, ]))
    tally <- tally + pass$tally
    engine$report(index / subsets)
  }
  list(
    scores = best[, 1], tally = tally / subsets,
    class_scores = if (width > 1) best[, -1, drop = FALSE]
  )
}

# A function that gives the next subset. A pack's last subset is filled up from its start.
subset_dealer <- function(columns, size) {
  pack <- integer()
  dealt <- 0
  function() {
    if (dealt >= length(pack)) {
      pack <<- columns[sample.int(length(columns))]
      dealt <<- 0
    }
    dealt <<- dealt + size
    pack[(dealt - seq_len(size)) %% length(pack) + 1]
  }
}

# Features that all weigh 0 have no distances, so they borrow one that has some weight.
weighted_stand_in <- function(engine, columns) {
  if (!has_weight(engine, columns)) {
    weighted <- engine$usable[engine$problem$input$feature_weights[engine$usable] > 0]
    weighted[sample.int(length(weighted), 1)]
  }
}

describe_subsets <- function(fit) {
  vls <- fit$vls
  if (vls$subsets == 1) {
    return("one pass; a lower `size` gives subsets")
  }
  sprintf(
    "best of %s subsets of %s features; a given pair shares one with a chance of about %.0f%%",
    with_commas(vls$subsets), with_commas(vls$size), 100 * vls$pair_chance
  )
}
