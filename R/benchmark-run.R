#' Benchmark feature selection methods
#'
#' Scores data sets whose causal features are known with each of several methods, and records how
#' those features rank. Each data set is made once and shared by all the methods.
#'
#' @section Methods:
#'
#' | Name | Method |
#' |---|---|
#' | `"multisurf"`, `"relieff"`, ... | Any `method` of [relief_score()]. |
#' | `"relieff_k100"`, `"mu_relief_k0.1"`, ... | The same, with that `k`. |
#' | `"turf"`, `"vls_relief"`, `"iterative_relief"` | Those functions, with their defaults. |
#' | `"chi_squared"` | The p-value of Pearson's test of independence. |
#' | `"anova_f"` | The F statistic between classes, or of a regression on the outcome. |
#' | `"mutual_information"` | Mutual information of the feature and the outcome. |
#' | `"extra_trees"` | Impurity importance in 100 extremely randomised trees; needs ranger. |
#' | `"rfe_extra_trees"` | The same, refitted after each removal of the worse half. |
#' | `"random"` | A random order. |
#'
#' `"rrelieff"` is run only on continuous outcomes. Chi-squared and mutual information cut a
#' variable with more than 10 values into deciles. The trees see a missing value as the median.
#'
#' Your own method is a `function(x, y)` of a numeric matrix and a factor or numeric outcome. It
#' returns a `relief_fit`, or one score for each column, with higher meaning more important.
#'
#' @section Your own data:
#'
#' In a folder, each subfolder is a configuration and each file is a replicate: a `.txt`, `.tsv`
#' or `.csv` table that [data.table::fread()] can read, with or without `.gz`. The outcome column is
#' named `Class` or `y`, and all other columns are numeric features. This is the layout of the
#' archive of Urbanowicz and others (2018).
#'
#' A function in `design` takes no arguments, and returns a data set in the form that
#' [simulate_relief_data()] does.
#'
#' @section Long runs:
#'
#' After `future::plan("multisession")`, or any other plan, the data sets are spread over its
#' workers, and the result for a seed stays the same. With a `checkpoint`, repeating an interrupted
#' call resumes it, and a call with more methods or replicates computes only what is new. A function
#' of yours is recognised by its name and code, so rename it if only its inputs have changed.
#'
#' @param design Rows of [benchmark_design()] or their `config` names, the path of a folder of data
#'   sets, or a named list of functions that simulate one.
#' @param methods A character vector of method names, or a list of names and named functions.
#' @param replicates A whole number: data sets for each configuration (for a folder, at most). A run
#'   of over a million data sets, or one that would take over a week, is refused.
#' @param published A flag: run the Relief methods as published, without this package's safeguards.
#' @param seed A whole number that fixes the result. `NULL` takes the seed of the run that
#'   `checkpoint` holds, or else draws one, following [set.seed()].
#' @param checkpoint A string: a folder in which finished work is saved. `NULL` saves nothing.
#' @param causal A string: a regular expression for the names of causal features in a folder's
#'   files.
#' @param threads A whole number of threads for each fit, as in [relief_score()].
#' @param progress A flag: show a progress bar.
#' @return A data frame of class `relief_benchmark`, with a row for each causal feature of each data
#'   set under each method. Its columns are `config`, `group`, `effect`, `features` (their number),
#'   `replicate`, `method`, `published` (`NA` for comparators and your functions), `feature` and
#'   `rank`. The best rank is 1, and tied features all get the worst of their places. Results can be
#'   subset, and joined with `rbind()`.
#' @seealso [summary.relief_benchmark()], [plot.relief_benchmark()], [compare_methods()], and
#'   `vignette("benchmark-2018")`.
#' @examples
#' methods <- list("multisurf", "chi_squared", variance = function(x, y) apply(x, 2, var))
#' results <- run_benchmark("epistasis2_n400_h0.4_easy", methods, 5, seed = 1, threads = 2)
#' summary(results)
#' @export
run_benchmark <- function(design = benchmark_design(), methods = "multisurf", replicates = 30,
                          published = FALSE, seed = NULL, checkpoint = NULL,
                          causal = "^[MA]_?[0-9]", threads = NULL, progress = TRUE) {
  call <- rlang::current_env()
  check_flag(published)
  scorers <- benchmark_scorers(methods, published)
  check_count(replicates)
  check_flag(progress)
  if (!is.null(seed)) check_count(seed, min = 0)
  if (!is.null(threads)) check_count(threads)
  check_arg(rlang::is_string(causal), "causal", "one regular expression")
  tasks <- benchmark_tasks(design, replicates, causal)
  seed <- if (is.null(checkpoint)) seed %||% draw_seed() else open_checkpoint(checkpoint, seed)
  tasks <- Map(prepare_task, tasks, seq_along(tasks), MoreArgs = list(seed, checkpoint))

  pending <- Filter(function(task) length(pending_scorers(task, scorers)) > 0, tasks)
  bar <- if (progress) cli::cli_progress_bar("Scoring data sets", total = length(pending))
  run_tasks(pending, scorers, threads, call = call, done = function(task) {
    if (!is.null(checkpoint)) write_whole(serialize(task$record, NULL), task$saved_as, call)
    tasks[[task$position]] <<- task
    if (progress) cli::cli_progress_update(id = bar)
  })
  new_relief_benchmark(tasks, scorers)
}

prepare_task <- function(task, position, seed, checkpoint) {
  task$position <- position
  numbers <- sprintf("%.0f", c(seed, task$recipe$features, task$replicate))
  task$seed <- derive_seed(task$config, toString(numbers))
  if (!is.null(checkpoint)) {
    task$saved_as <- record_file(task, checkpoint)
    task$record <- read_saved(task$saved_as)
  }
  task
}

new_relief_benchmark <- function(tasks, scorers) {
  field <- function(items, name) unlist(lapply(items, `[[`, name))
  records <- lapply(tasks, `[[`, "record")
  keys <- field(scorers, "key")
  ranks <- unlist(lapply(records, function(record) unname(record$ranks[keys])), recursive = FALSE)
  task <- rep(rep(seq_along(tasks), each = length(keys)), lengths(ranks))
  scorer <- rep(rep(seq_along(keys), length(tasks)), lengths(ranks))
  causal <- rep(lapply(records, `[[`, "causal"), each = length(keys))
  results <- data.frame(
    config = field(tasks, "config")[task],
    group = field(tasks, "group")[task],
    effect = field(tasks, "effect")[task],
    features = field(records, "features")[task],
    replicate = field(tasks, "replicate")[task],
    method = field(scorers, "label")[scorer],
    published = field(scorers, "published")[scorer],
    feature = as.character(unlist(causal[lengths(ranks) > 0])),
    rank = unlist(ranks)
  )
  structure(results, class = c("relief_benchmark", "data.frame"))
}
