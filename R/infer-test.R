#' Test which features matter
#'
#' Gives each feature a one-sided p-value, by permuting the outcome, and a Benjamini-Hochberg
#' q-value. `top_features(fit, fdr = 0.05)` then gives the findings. The result follows
#' [set.seed()], on any number of threads.
#'
#' **Samples must be unrelated.** Relatives, cells of one donor or repeated measures give false
#' findings. Matched or paired samples are fine if a covariate names their sets.
#'
#' @section What is tested:
#' Whether a feature differs more between misses than between hits, among the neighbours of
#' `method`. That is what its score measures, but the score itself can be high for noise beside
#' strong features. The test's own statistic takes neighbours without regard to the outcome, counts
#' a star method's far neighbours half, and turns to all pairs of rows as far as main effects part
#' the classes. ReliefF, RReliefF and mu-Relief are all tested on the nearest rows. So p-values do
#' not follow the scores strictly, and a star method's finding can have a negative score.
#'
#' Among few features, each promising one is tested again on neighbours that were found without it.
#' Beside features that matter, the p-values of the others tend to be too large. A feature that is
#' correlated with a true one is found too: see [prune_redundant()].
#' `vignette("analysis", "multisurf")` defines the statistic, and has the measured error rates.
#'
#' @section Covariates, weights and survival:
#' The outcome's residuals are permuted within the crossed levels of the categorical covariates, and
#' then adjusted for all covariates again (Freedman and Lane 1983). It is an error if fewer than a
#' quarter of the rows can move. `weights` stay with their rows. With continuous covariates the
#' p-values are approximate, and rest on the model for the outcome that [relief_score()] describes.
#'
#' @section Very many features:
#' Among tens of thousands of features, one pass loses interactions. But features that were chosen
#' by an outcome cannot be tested on it: noise would be found. Data from [select_features()] is
#' therefore refused, for the same samples and outcome. A choice that was made in another way cannot
#' be seen.
#'
#' `screen = 100` is the valid way. [turf()] chooses that many features on a random half of the
#' rows, with matched sets kept whole, and they are scored and tested on the other half. Do not try
#' several seeds and keep the best.
#'
#' @section How many permutations:
#' A feature is set aside once enough permutations have reached its statistic (Besag and Clifford
#' 1991): 20 or more at first, falling to 5. So large p-values are rough, and the time goes to the
#' features that may matter. `max_memory` must have room for about `5 * n^2` bytes for `n` rows.
#'
#' By default there are at most 40 permutations for each feature, or 10,000 if that is more, which
#' lets one true feature among any number pass a false discovery rate of 0.05. The test ends sooner,
#' after 2,000 or more, once every feature that is left has a q-value of 0.01 or less. To get
#' smaller q-values than that, set `permutations`. A message says at once if there are too few
#' permutations, or too few samples, for one feature to be found.
#'
#' @inheritParams relief_score
#' @param permutations A whole number: the most permutations for any feature. No p-value is below
#'   `1 / (permutations + 1)`. More than 1e10, or than a week's work, is refused with an estimate.
#' @param ... Options of [relief_score()], such as `data`, `weights` or `threads`. The permutations
#'   run on this machine's threads, so `engine = "future"` serves only the `screen`.
#' @param screen A whole number: how many features to choose on half of the rows, and test on the
#'   other half. `NULL` tests every feature on all rows.
#' @return A [relief_fit], whose data frame also has `p_value` and `q_value`. They are `NA` for
#'   inert features, and for those that `screen` left out, which rank after the others.
#'   Its plots mark the features found at a false discovery rate of 0.05.
#' @references
#' Besag and Clifford (1991). Sequential Monte Carlo p-values. \doi{10.1093/biomet/78.2.301}
#'
#' Freedman and Lane (1983). A nonstochastic interpretation of reported significance levels.
#' *Journal of Business and Economic Statistics* 1, 292-298.
#' @family functions that lead to findings
#' @examples
#' set.seed(1)
#' fit <- relief_test(mpg ~ ., mtcars)
#' top_features(fit, fdr = 0.05)
#'
#' # What is left among cars of like weight?
#' relief_test(mpg ~ ., mtcars, covariates = ~wt)
#'
#' # A pair that acts only together, among 1,000 SNPs
#' snps <- matrix(rbinom(600 * 1000, 2, 0.5), 600)
#' y <- (snps[, 3] + snps[, 7]) %% 2
#' top_features(relief_test(snps, y, screen = 20), fdr = 0.05)
#' @export
relief_test <- function(x, y = NULL, method = "multisurf", covariates = NULL, permutations = NULL,
                        ..., screen = NULL) {
  if (!is.null(permutations)) check_count(permutations)
  if (!is.null(screen)) check_count(screen)
  options <- complete_options(list(covariates = covariates, ...), method)
  problem <- read_problem(x, y, options)
  instead <- "{.code screen = 100} to choose on half of the rows and test on the other half."
  refuse_selected(list(x, y, options$data), problem$input, instead, rlang::current_env())
  engine <- local_engine(problem, options)
  features <- length(engine$usable)
  if (isTRUE(screen >= features)) {
    inform("{.arg screen} would keep all {features} feature{?s}, so all rows go to the test.")
  }
  tested <- if (isTRUE(screen < features)) {
    screen_and_test(engine, screen, permutations)
  } else {
    test_all(engine, permutations)
  }
  new_relief_fit(engine, tested$pass, tested$columns, list(test = tested$test))
}

test_all <- function(engine, permutations) {
  if (engine$options$engine == "future") {
    abort_input(c(
      "{.fn relief_test} can use {.code engine = \"future\"} only for {.arg screen}.",
      i = "It permutes on this machine's {.arg threads}."
    ), engine$call)
  }
  design <- permutation_design(engine$problem, engine$options, engine$call)
  resolution <- check_resolution(design, length(engine$usable), permutations)
  test_features(engine, engine$usable, design, permutations, resolution, c(0, 1))
}

# The `pass` that scored the features in use, their further `columns`, and the fit's `test`.
test_features <- function(engine, features, design, permutations, resolution, span) {
  # On the progress bar, one pass is nothing beside the permutations.
  pass <- score_pass(engine, span = span[c(1, 1)])
  main_share <- start_permutations(engine, design, span[c(1, 1)])
  if (isTRUE(permutations > 1e6)) check_permutations(engine, features[1], permutations)
  influential <- influential_features(engine, features)
  spans <- split_span(span, c(length(features), 2 * length(influential)))
  tested <- sequential_test(engine, features, permutations, spans[[1]])
  tested <- retest_without_own_diffs(engine, influential, tested, design, spans[[2]])
  q_value <- stats::p.adjust(tested$p_value, "BH")
  list(
    pass = pass, columns = list(p_value = tested$p_value, q_value = q_value),
    test = c(list(
      design = "neighbours", permutations = tested$permutations,
      covariates = names(engine$problem$input$covariates), strata = max(design$strata),
      main_share = main_share, finest_fdr = max(0, q_value[tested$unbeaten])
    ), resolution)
  )
}

# The rate that prints, plots and reports mark.
usual_fdr <- 0.05

describe_test <- function(fit) {
  test <- fit$test
  screen <- test$screen
  tested <- sum(!is.na(fit$features$q_value))
  c(
    Screen = if (!is.null(screen)) {
      sprintf(
        "TuRF chose %s of %s features on %s rows; scores and p-values are from the other %s",
        with_commas(screen$features), with_commas(screen$candidates),
        with_commas(screen$rows_screened), with_commas(screen$rows_tested)
      )
    },
    Test = sprintf(
      "up to %s permutations%s; %s of %s features found at FDR %s", with_commas(test$permutations),
      if (test$strata > 1) sprintf(" within %s strata", with_commas(test$strata)) else "",
      with_commas(count_findings(usual_fdr, fit)), with_commas(tested), usual_fdr
    ),
    Limit = if (isTRUE(test$least_findings > 1)) describe_resolution(test, tested)
  )
}

count_findings <- function(fdr, fit) {
  sum(fit$features$q_value <= fdr, na.rm = TRUE)
}
