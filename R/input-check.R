# What every analysis starts from: the user's data, read and checked, as a plain list.
#   table            the features, with what each is declared to be
#   origin           where the features and the outcome came from, for the fit to remember
#   rows             the rows of the data that can be used, in their own order
#   kind             of the outcome: "class", "continuous" or "survival"
#   y                a factor, numbers or a Surv
#   covariates       a named list of factors and numbers; or NULL
#   weights          or NULL
#   targets          row numbers; or NULL for all
#   feature_weights  or NULL
#   distances        the user's own; or NULL
# `y`, `covariates` and `weights` have an entry for every row of the data.
check_input <- function(x, y, options, call = rlang::caller_env()) {
  given <- read_input(x, y, options, call)
  covariates <- read_covariates(given, options, call)
  weights <- if (!is.null(options$weights)) read_weights(options$weights, given, call)
  variables <- c(covariates$variables, weights$variables)
  if (length(variables) > 0) given <- drop_variables(given, variables)
  rows <- seq_len(given$table$storage$size)
  if (!is.null(covariates)) rows <- covariate_rows(covariates$columns, call)
  weightless <- weights$values[rows] == 0
  if (any(weightless)) {
    inform("Dropped {sum(weightless)} row{?s} with a weight of 0.")
    rows <- rows[!weightless]
  }
  outcome <- check_outcome(given$y, rows, given$outcome_name, options, call)
  table <- declare_features(
    given$table, options$discrete, call, names(covariates$columns), options$max_memory
  )
  if (!is.null(options$positions)) table <- with_positions(table, options$positions, call)
  rows <- outcome$rows
  list(
    table = table, origin = describe_origin(given), rows = rows, kind = outcome$kind, y = outcome$y,
    covariates = if (!is.null(covariates)) {
      find_categories(covariates$columns, rows)
    } else if (is.null(options$covariates) && is_plink_table(table)) {
      adjust_for_sex(given, outcome, options)
    },
    weights = weights$values,
    targets = if (!is.null(options$targets)) check_targets(options$targets, rows, table, call),
    feature_weights = if (!is.null(options$feature_weights)) {
      check_feature_weights(options$feature_weights, table$names, call)
    },
    distances = if (!is.character(options$distance)) given_distances(options, table, call)
  )
}

# Takes these variables out of the features, with the terms that are computed from them alone.
drop_variables <- function(given, variables) {
  derived <- names(given$inputs)[vapply(given$inputs, function(used) all(used %in% variables), NA)]
  kept <- columns_other_than(given$table, c(variables, derived))
  given$table <- keep_columns(given$table, kept)
  given$positions <- given$positions[kept]
  given
}

describe_origin <- function(given) {
  names <- given$whole$names
  # If data without names held the outcome, new data may be narrower.
  is_unnamed <- cpp_are_default_names(names) && !any(given$outcome_inputs %in% names)
  list(
    positions = given$positions, inputs = given$inputs,
    input_columns = if (!is.null(given$inputs)) names[names %in% unlist(given$inputs)],
    unnamed_columns = if (is_unnamed) length(names),
    outcome_name = given$outcome_name, outcome_inputs = given$outcome_inputs,
    outcome_key = pattern_key(given$y)
  )
}

check_targets <- function(targets, rows, table, call) {
  size <- table$storage$size
  are_rows <- is.numeric(targets) && all(targets %in% seq_len(size)) && !anyDuplicated(targets)
  check_arg(are_rows, "targets", "distinct row numbers between 1 and {size}", call)
  if (!any(targets %in% rows)) {
    abort_input("{.arg targets} must include a row that has an outcome.", call)
  }
  targets
}
