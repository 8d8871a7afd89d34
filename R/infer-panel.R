#' Choose a few features that predict well together
#'
#' The best few features of a ranking often say the same thing. `select_panel()` picks features that
#' are strong and unlike each other, so that a small panel tells samples apart nearly as all the
#' good features would. To judge a panel, choose it inside each cross-validation fold: see
#' `vignette("expression", "multisurf")`.
#'
#' The candidates are the fit's best 300 features, or `2 * n` if that is more. The panel starts with
#' the best. What a candidate has *left* is its score times `1 - r^2`, where `r` is its strongest
#' correlation with a member of the panel. The next member has the largest product of:
#'
#' * what it has left;
#' * how well it parts the samples that are neighbours on the panel so far, but far apart on all the
#'   candidates. There each counts by what it has left, divided by the sum of `r^4` over its
#'   correlations with them all, so that near copies count once;
#' * `1 / sqrt(1 + m)`, where `m` members are already `higher_in` the same class or direction.
#'
#' Continuous features are compared by their ranks, categories as in [prune_redundant()], and
#' neighbours are found among at most 400 samples. The outcome enters through the fit alone, so it
#' may be classes, a quantity or survival, and a pair that acts only together stays together. No
#' random number is drawn.
#'
#' @inheritParams prune_redundant
#' @param n A whole number, at most 500: the size of the panel.
#' @param covariates As in [relief_score()]. What they explain is removed from the features before
#'   these are compared. By default the fit's own, as far as `data` has them; `~ 1` for none.
#' @return The fit, with the panel's features ranked first in the order of their choice, and marked
#'   `in_panel` in `as.data.frame()`. [top_features()] and [select_features()] give the panel.
#'   Scores and p-values stay as they were.
#' @family functions that lead to findings
#' @examples
#' fit <- multisurf(mpg ~ ., mtcars)
#' top_features(fit, 3)
#' panel <- select_panel(fit, mtcars, 3)
#' top_features(panel)
#' head(select_features(panel, mtcars))
#' @export
select_panel <- function(fit, data, n = 10, covariates = NULL) {
  call <- rlang::current_env()
  check_fit(fit)
  check_data_given(data)
  add_panel(fit, data, check_count(n), covariates, rlang::caller_env(), call)
}

largest_panel <- 500

# Terms that a formula computed are evaluated in `env`.
add_panel <- function(fit, data, n, covariates, env, call) {
  ranking <- best_first(fit)
  places <- utils::head(ranking[is_eligible(fit)[ranking]], max(300, 2 * n))
  n <- min(n, length(places))
  if (n > largest_panel) {
    abort_input(c(
      "A panel has at most {largest_panel} features, not {n}.",
      i = "For more, take the best of the ranking, perhaps after {.fn prune_redundant}."
    ), call)
  }
  table <- ranked_features(fit, places, data, env, call)
  adjustment <- panel_adjustment(fit, data, covariates, call)
  picked <- places[pick_panel(
    comparable_features(table, adjustment), pmax(unname(fit$scores[places]), 0, na.rm = TRUE),
    fit$features[["higher_in"]][places] %||% rep(NA, length(places)), n
  )]
  fit$features$rank <- order(union(picked, ranking))
  fit$features$in_panel <- seq_along(ranking) %in% picked
  fit$panel <- list(size = n, candidates = length(places), covariates = adjustment$names)
  fit
}

# The covariates' `names`, the `rows` that have them and their `basis` there; or NULL.
panel_adjustment <- function(fit, data, covariates, call) {
  if (is.null(covariates) && is.null(fit$adjustment$covariates)) {
    return(NULL)
  }
  table <- as_table(data, list(assay = fit$settings$assay), call)
  own <- fit$adjustment
  options <- list(
    covariates = covariates %||% own_covariates(own$covariates, table),
    discrete = own$covariates[own$categorical]
  )
  given <- list(whole = table, table = table, outcome_inputs = fit$outcome$inputs)
  columns <- read_covariates(given, options, call)$columns
  if (!is.null(columns)) {
    rows <- covariate_rows(columns, call)
    input <- list(covariates = find_categories(columns, rows), rows = rows)
    check_design_size(input, option_defaults$max_memory, call)
    list(names = names(columns), rows = rows, basis = covariate_basis(input))
  }
}

# The variables behind a fit's covariates. A label such as "log(age)" may be the name of a user's
# column, so it is searched for variables, and never evaluated.
own_covariates <- function(labels, table) {
  known <- c(table$names, names(table$samples))
  variables <- lapply(labels, function(label) {
    inner <- tryCatch(all.vars(str2lang(label)), error = function(error) NULL)
    if (label %in% known) label else intersect(inner, known)
  })
  absent <- labels[lengths(variables) == 0]
  if (length(absent) > 0) {
    inform(c(
      "The fit is adjusted for {some(absent)}, which `data` does not have.",
      i = "Give `covariates` again, so that features are compared without their effects."
    ))
  }
  if (length(absent) < length(labels)) unique(unlist(variables))
}

# As feature_basis(), but without the covariates' effects, and with ranks for continuous values.
comparable_features <- function(table, adjustment) {
  features <- feature_basis(table, seq_along(table$names))
  values <- features$values
  observed <- features$observed
  if (!is.null(adjustment)) {
    observed <- observed[adjustment$rows, , drop = FALSE]
    # Rounding keeps what the covariates explain in full from coming back as noise.
    values <- round(residuals_on(adjustment$basis, values[adjustment$rows, , drop = FALSE]), 12)
  }
  values[!observed] <- NA
  for (column in which(!table$discrete[features$owner])) {
    values[, column] <- rank(values[, column], na.last = "keep")
  }
  list(values = cpp_unit_columns(values), observed = observed, owner = features$owner)
}

# The numbers of `n` of the features, which are best first. `marks` is what each is higher in.
pick_panel <- function(features, scores, marks, n) {
  similarity <- association(features, features)^2
  owner <- features$owner
  samples <- standard_samples(features)
  copies <- pmax(colSums(similarity^2), 1)
  marks <- match(marks, marks)
  picked <- 1L
  distances <- overlap <- 0
  while (length(picked) < n) {
    last <- picked[length(picked)]
    added <- samples[owner == last, , drop = FALSE]
    distances <- distances + cpp_weighted_distances(added, rep(1, nrow(added)))
    overlap <- pmax(overlap, similarity[last, ])
    left <- scores * pmax(1 - overlap, 0)
    reference <- cpp_weighted_distances(samples, (left / copies)[owner])
    misplaced <- misplaced_neighbours(distances / sqrt(length(picked)), reference)
    parting <- rowsum(cpp_summed_differences(samples, misplaced), owner)[, 1]
    alike <- tabulate(marks[picked], length(marks))[marks]
    merit <- left / sqrt(1 + alike)
    # Once nothing parts them further, the rest of the product decides, and then the ranking.
    best <- order(-signif(merit * pmax(parting, 0), 10), -signif(merit, 10))
    picked <- c(picked, setdiff(best, picked)[1])
  }
  picked
}

# Features' columns by samples, with a variance of 1 for each feature. The samples are spread evenly
# over the values of the best feature.
standard_samples <- function(features, most = 400) {
  values <- features$values
  sorted <- order(values[, match(1, features$owner)])
  rows <- sorted[seq(1, length(sorted), length.out = min(most, length(sorted)))]
  t(values[rows, , drop = FALSE]) * sqrt(nrow(values) / tabulate(features$owner)[features$owner])
}

# Targets by samples: how near each is to the target, times how much further it is by `reference`
# than the target's other neighbours are.
misplaced_neighbours <- function(distances, reference) {
  diag(distances) <- Inf
  nearness <- exp(apply(distances, 1, min) - distances)
  nearness <- nearness / rowSums(nearness)
  nearness * (reference - rowSums(nearness * reference))
}

describe_panel <- function(panel) {
  sprintf(
    "the first %s, chosen from the best %s to differ from each other",
    with_commas(panel$size), with_commas(panel$candidates)
  )
}
