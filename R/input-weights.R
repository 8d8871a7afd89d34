# The rows' weights as `values` of at most 1, and the `variables` of the data that they came from.
read_weights <- function(weights, given, call) {
  table <- given$whole
  variables <- NULL
  if (inherits(weights, "formula") && length(weights) == 2) {
    variables <- all.vars(weights)
    weights <- evaluate_terms(list(weights[[2]]), table, environment(weights), call)[[1]]
  } else if (rlang::is_string(weights)) {
    variables <- weights
    weights <- required_variables(table, weights, call)[[1]]
  }
  size <- table$storage$size
  values <- simplify_column(weights)
  is_valid <- is.numeric(values) && length(values) == size
  check_arg(is_valid, "weights", "a number for each of the {size} rows, or a column's name", call)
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
  list(values = values / max(values), variables = variables)
}
