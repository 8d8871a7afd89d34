# The only R code that calls the engine. `span` is a call's part of the progress bar.

# An engine is an environment that owns the C++ object, and is changed only in this file.
#   problem, options, call  what it was opened with
#   settings                what every call of a binding takes
#   types, counts, usable   each feature's type, how many have each, and which are not inert
#   observed                each feature's `means` and `gaps`, and the usable ones' `missing` values
#   higher_in               each feature's direction
#   ramp                    whether it is on
#   discrete_scale          what the scores of discrete features are multiplied by
#   selected                the arguments of the last use_features()
#   report                  takes the share of the work that is done
# Its memory and its progress bar end with `frame`. An engine for a part of the rows keeps the
# types, ramp, scale and bar of the `whole` one.
local_engine <- function(problem, options, call = rlang::caller_env(), whole = NULL,
                         frame = parent.frame()) {
  engine <- open_engine(problem, options, call, whole, frame)
  withr::defer(close_engine(engine), frame)
  engine
}

# Reads every column once, to settle its type.
open_engine <- function(problem, options, call, whole = NULL, frame = parent.frame()) {
  engine <- new.env(parent = emptyenv())
  engine$problem <- problem
  engine$options <- options
  engine$call <- call
  engine$settings <- engine_settings(
    options$threads, options$max_memory - sum(problem$input$table$storage$copied)
  )
  engine$report <- whole$report %||% progress_reporter(options$progress, frame)
  groups <- if (is.null(whole) && !is.null(problem$comparisons)) direction_groups(problem)
  features <- engine_features(problem, options, whole, groups)
  opened <- with_engine_errors(engine, cpp_open(features, run_settings(engine, c(0, 0))))
  engine$handle <- opened$handle
  engine$observed <- opened[c("means", "gaps", "missing")]
  types <- opened$types
  if (!is.null(whole)) types[is_inert(whole$types)] <- "inert"
  engine$types <- types
  engine$counts <- counts <- type_counts(types)
  are_all_usable <- counts[["discrete"]] + counts[["continuous"]] == length(types)
  engine$usable <- if (are_all_usable) seq_along(types) else which(!is_inert(types))
  if (is.null(whole)) {
    settle_features(engine, opened, groups)
  } else {
    for (name in c("higher_in", "ramp", "discrete_scale")) engine[[name]] <- whole[[name]]
  }
  engine
}

settle_features <- function(engine, opened, groups) {
  table <- engine$problem$input$table
  if (length(engine$usable) < length(engine$types)) {
    report_unusable_features(engine$types, engine$problem$input, engine$call)
  }
  if (!is.null(engine$problem$classes) && any(opened$absent)) {
    # A class without weight is absent from every feature.
    lacking <- opened$absent & opened$gaps >= min(groups$sizes) & !is_inert(engine$types)
    if (any(lacking)) {
      inform(c(
        "{some(table$names[lacking])} {cli::qty(sum(lacking))}{?has/have} no value in some class.",
        i = "Only the other classes can give such a feature a score."
      ))
    }
  }
  highest <- replace(opened$highest, table$unordered, NA)
  engine$higher_in <- `attributes<-`(highest, list(levels = groups$labels, class = "factor"))
  engine$ramp <- choose_ramp(engine$options$ramp, engine$counts, engine$options$published)
  engine$discrete_scale <- choose_discrete_scale(engine)
}

# Without the ramp, a mismatch is far larger than a usual continuous difference, and so is the noise
# in its score.
choose_discrete_scale <- function(engine) {
  if (engine$ramp || is.logical(engine$options$ramp) || engine$counts[["discrete"]] == 0) {
    return(1)
  }
  1.5 * mean(run_engine(engine, cpp_spreads)[engine$types == "continuous"])
}

engine_features <- function(problem, options, whole, groups) {
  input <- problem$input
  declared <- input$table$declared
  if (!is.null(whole)) {
    settled <- !is_inert(whole$types)
    declared[settled] <- as.character(whole$types[settled])
  }
  list(
    storage = input$table$storage, rows = problem$rows, declared = declared,
    ranks = options$scaling == "rank", basis = problem$basis %||% matrix(0, 0, 0),
    groups = groups$sizes %||% integer(), group_weights = groups$weights %||% double(),
    distances = input$distances$values %||% double(),
    largest_distance = input$distances$largest %||% 1
  )
}

# The type that each of these columns would have under `discrete = "auto"`.
detected_types <- function(values) {
  declared <- rep("numeric", ncol(values))
  table <- list(storage = matrix_storage(values, transposed = FALSE), declared = declared)
  problem <- list(input = list(table = table), rows = seq_len(nrow(values)))
  features <- engine_features(problem, option_defaults, whole = NULL, groups = NULL)
  opened <- cpp_open(features, c(engine_settings(1), report = invisible))
  cpp_close(opened$handle)
  opened$types
}

close_engine <- function(engine) {
  cpp_close(engine$handle)
}

# From now on, only these features, by ascending position, are in the distances. Those that are
# `scored` include them.
use_features <- function(engine, columns, weights = engine$problem$input$feature_weights,
                         span = c(0, 0), scored = columns) {
  if (is.null(weights)) {
    weights <- rep(1, length(engine$types))
  } else if (max(weights[columns]) > 0) {
    weights <- weights / max(weights[columns])
  } else {
    abort_input("{.arg feature_weights} must be above 0 for some usable feature.", engine$call)
  }
  # Otherwise the workers encode them.
  if (engine$options$engine == "threads") {
    euclidean <- identical(engine$options$distance, "euclidean")
    run_engine(engine, cpp_select, columns, scored, weights, euclidean, engine$ramp, span = span)
  }
  engine$selected <- list(columns = columns, scored = scored, weights = weights)
  invisible(engine)
}

# Until told otherwise, an engine uses every usable feature.
selected_features <- function(engine) {
  if (is.null(engine$selected)) use_features(engine, engine$usable)
  engine$selected
}

# Whether these features alone give distances.
has_weight <- function(engine, columns) {
  weights <- engine$problem$input$feature_weights
  is.null(weights) || any(weights[columns] > 0)
}

# Terms and tallies add over parts of the targets. For a global rule on only some of the targets,
# `moments` joins what part_moments() gave for every part.
score_part <- function(engine, question, part, moments, span) {
  selected_features(engine)
  run_engine(engine, cpp_score, question, part, moments, span = span)
}

part_moments <- function(engine, question, part, span) {
  run_engine(engine, cpp_moments, part, span = span)
}

# One method and one comparison of the problem, as the bindings take them.
question <- function(engine, method = engine$options$methods[1],
                     comparison = comparisons_for(engine$problem, method)[[1]],
                     k = engine$options[["k"]]) {
  row <- relief_methods[[method]]
  options <- engine$options
  rows <- length(engine$problem$rows)
  list(
    family = row$family, band = row$band, gradient = row$gradient, star = row$star,
    k = min(neighbour_count(k, rows), rows), decay = options$decay,
    prior = options$miss_weights == "prior",
    balance = options$balance && is.null(comparison$residuals), published = options$published,
    outcome = comparison$values, hit_width = comparison$hit_width, focus = comparison$focus,
    weights = comparison$weights %||% double(), targets = engine$problem$targets
  )
}

engine_settings <- function(threads, max_memory = option_defaults$max_memory) {
  list(
    threads = threads, max_memory = max_memory,
    kernel = getOption("multisurf.kernel", available_kernels()[1]),
    plan = getOption("multisurf.plan", list())
  )
}

run_settings <- function(engine, span) {
  c(engine$settings, report = progress_within(engine$report, span))
}

# Calls a binding that takes a handle first and the settings of a run last.
run_engine <- function(engine, binding, ..., span = c(0, 0), handle = engine$handle) {
  with_engine_errors(engine, binding(handle, ..., run_settings(engine, span)))
}

# The bindings call this with whatever stopped the engine.
abort_engine <- function(message) {
  abort_input("{message}", NULL, class = "multisurf_engine_error")
}

with_engine_errors <- function(engine, expr) {
  withCallingHandlers(expr, multisurf_engine_error = function(error) {
    error$call <- rlang::error_call(engine$call)
    class(error) <- setdiff(class(error), "multisurf_engine_error")
    stop(error)
  })
}
