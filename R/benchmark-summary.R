#' Power and ranks from a benchmark
#'
#' Power is the share of data sets in which every causal feature ranks near enough to the top. Mean
#' and median rank are over the causal features; a rank among more than 100 features is first
#' scaled to run from 1 to 100.
#'
#' @param object A `relief_benchmark` from [run_benchmark()].
#' @param by A string: a row for each method and each `"config"`, `"group"` or `"effect"`, or
#'   `"overall"`. The overall figures are for 2-way interactions; for those and main effects; and
#'   for those, main effects and 3-way interactions. Each is the mean of its effects' figures, and
#'   is given for the methods that were run on all of them.
#' @param percentile A number above 0 and at most 100: a data set counts towards power if its causal
#'   features are all in this top percentage. `NULL` asks that they come before every other feature.
#' @param ... Must be empty.
#' @return A data frame with the column named by `by` (for `"config"`, `features` too), `method`,
#'   `published`, `data_sets`, `power`, `mean_rank` and `median_rank`.
#' @examples
#' results <- run_benchmark(
#'   c("epistasis2_n200_h0.4_easy", "main_h0.05_hard"), c("multisurf", "anova_f"),
#'   replicates = 3, seed = 1, threads = 2
#' )
#' summary(results, percentile = 25)
#' summary(results, by = "overall")
#' @export
summary.relief_benchmark <- function(object, by = "config", percentile = NULL, ...) {
  rlang::check_dots_empty()
  check_results(object)
  check_choice(by, c("config", "group", "effect", "overall"))
  is_valid <- is.null(percentile) || is_within(percentile, 0, 100) && percentile > 0
  check_arg(is_valid, "percentile", "a number above 0 and at most 100")
  if (by == "overall") {
    return(overall_figures(summary(object, "effect", percentile)))
  }
  section <- c(by, if (by == "config") "features")
  keys <- c(section, "method", "published")
  runs <- benchmark_runs(object)
  needed <- if (is.null(percentile)) runs$causal else runs$features * percentile / 100 + 1e-9
  ranks <- split(scaled_ranks(object), group_numbers(object[keys]))
  found <- split(runs$worst <= needed, group_numbers(runs[keys]))
  figures <- data.frame(
    runs[!duplicated(group_numbers(runs[keys])), keys],
    data_sets = lengths(found),
    power = vapply(found, mean, 0),
    mean_rank = vapply(ranks, mean, 0),
    median_rank = vapply(ranks, stats::median, 0)
  )
  data.frame(figures[order(group_numbers(figures[section])), ], row.names = NULL)
}

overall_figures <- function(figures) {
  effects <- c("2-way", "main", "3-way")
  keys <- c("method", "published")
  tables <- lapply(seq_along(effects), function(count) {
    part <- figures[figures$effect %in% effects[seq_len(count)], ]
    method <- group_numbers(part[keys])
    total <- function(column) as.vector(rowsum(part[[column]], method))
    table <- data.frame(
      overall = rep(paste(effects[seq_len(count)], collapse = " + "), max(0, method)),
      part[!duplicated(method), keys],
      data_sets = total("data_sets"),
      power = total("power") / count,
      mean_rank = total("mean_rank") / count,
      median_rank = total("median_rank") / count
    )
    table[tabulate(method, nrow(table)) == count, ]
  })
  data.frame(do.call(rbind, tables), row.names = NULL)
}

data_set_columns <- c("config", "features", "replicate")

check_results <- function(results, arg = rlang::caller_arg(results), call = rlang::caller_env()) {
  identity <- c(data_set_columns, "method", "published", "feature")
  if (!is.data.frame(results) || !all(c(identity, "group", "effect", "rank") %in% names(results))) {
    abort_input("{.arg {arg}} must be a result of {.fn run_benchmark}, with all its columns.", call)
  }
  if (nrow(results) == 0) {
    abort_input("{.arg {arg}} has no rows.", call)
  }
  if (anyDuplicated(group_numbers(results[identity]))) {
    abort_input(c(
      "{.arg {arg}} has two results for the same method and data set.",
      i = "Before joining runs, give them different {.field config} or {.field method} names."
    ), call)
  }
}

# One row for each method on each data set, with the count, worst rank and mean scaled rank of its
# causal features.
benchmark_runs <- function(results) {
  run <- group_numbers(results[c(data_set_columns, "method", "published")])
  runs <- as.data.frame(results)[!duplicated(run), ]
  runs$causal <- tabulate(run)
  runs$worst <- results$rank[order(run, results$rank)][cumsum(runs$causal)]
  runs$mean_rank <- as.vector(rowsum(scaled_ranks(results), run)) / runs$causal
  runs
}

scaled_ranks <- function(results) {
  1 + (results$rank - 1) * pmin(1, 99 / (results$features - 1))
}

# Methods as a factor, marked where a table has them both as published and by default.
result_labels <- function(results) {
  labels <- as.character(results$method)
  both <- labels %in% labels[results$published %in% TRUE] & results$published %in% FALSE
  labels[both] <- paste(labels[both], "(default)")
  factor(labels, unique(labels))
}
