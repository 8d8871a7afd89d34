# The rows' weights as `values` of at most 1, and the `variables` of the data that they came from.
read_weights <- function(weights, given, call) {
  table <- given$whole
  found <- if (inherits(weights, "formula") && length(weights) == 2) {
    columns <- evaluate_terms(list(weights[[2]]), table, environment(weights) %||% baseenv(), call)
    list(columns = columns, variables = all.vars(weights))
  } else if (rlang::is_string(weights)) {
    columns <- table_variables(table, weights, call)
    if (is.null(columns[[1]])) abort_no_column(weights, table, call)
    list(columns = columns, variables = weights)
  }
  if (!is.null(found)) weights <- found$columns[[1]]
  size <- table$storage$size
  values <- simplify_column(weights)
  if (!is.numeric(values) || length(values) != size) {
    abort_input(
      "{.arg weights} must be a number for each of the {size} rows, or a column's name.", call
    )
  }
  check_sample_order(names(weights), table, "weights", call)
  faulty <- which(!is.finite(values) | values < 0)
  if (length(faulty) > 0) {
    abort_input(c(
      "{.arg weights} can't be negative, missing or infinite, as in row {some(faulty)}.",
      i = "A weight of 0 leaves a row out."
    ), call)
  }
  if (max(values) == 0) {
    abort_input("{.arg weights} are all 0.", call)
  }
  list(values = values / max(values), variables = found$variables)
}

weighted_rows <- function(rows, weights) {
  kept <- rows[weights[rows] > 0]
  if (length(kept) < length(rows)) {
    inform("Dropped {length(rows) - length(kept)} row{?s} with a weight of 0.")
  }
  kept
}
