# The one bridge from every way of giving the data to a plain form:
#   table           the features (see container-table.R)
#   whole           the table of all the data's columns
#   positions       each feature's column in the data; NA for one that a formula computes
#   inputs          for those, the variables that each is computed from
#   y, outcome_name, outcome_inputs (the columns that the outcome comes from)
read_input <- function(x, y, options, call) {
  given <- sort_arguments(if (!missing(x)) x, y, options, call)
  table <- read_table(given$data, options, call)
  y <- given$y %||% table$outcome
  if (is.null(y)) {
    abort_input("The outcome is missing. Give {.arg y}, or a formula such as {.code y ~ .}.", call)
  }
  input <- if (inherits(y, "formula")) {
    apply_formula(y, table, options$max_memory, call)
  } else if (rlang::is_string(y)) {
    apply_outcome_name(y, table, call)
  } else {
    list(table = table, positions = seq_along(table$names), y = y, outcome_name = "y")
  }
  if (!is.null(input$outcome_inputs)) input$y <- plink_outcome(input$y, input$outcome_name, table)
  input$y <- check_outcome_shape(input$y, input$outcome_name, input$table, call)
  input$whole <- table
  input
}

# Of the four arguments that can hold them, the data and the outcome or formula.
sort_arguments <- function(x, y, options, call) {
  if (!is.null(options$formula) && !inherits(options$formula, "formula")) {
    abort_input("{.arg formula} must be a formula, such as {.code y ~ .}.", call)
  }
  given <- if (inherits(x, "formula")) list(data = y, y = x) else list(data = x, y = y)
  if (!is.null(options$data)) given$data <- only_given(given$data, options$data, "data", call)
  if (is.null(given$data)) {
    abort_input("The data is missing. Give it as in {.code multisurf(y ~ ., data)}.", call)
  }
  if (!is.null(options$formula)) given$y <- only_given(given$y, options$formula, "outcome", call)
  given
}

only_given <- function(by_place, by_name, what, call) {
  if (!is.null(by_place)) {
    abort_input(c(
      "The {what} is given twice.",
      i = "Give a formula and {.arg data}, or {.arg x} and {.arg y}."
    ), call)
  }
  by_name
}

read_table <- function(data, options, call) {
  table <- as_table(data, options, call)
  if (!is.null(options$assay) && is.null(table$assay)) {
    abort_input("{.arg assay} is for a {.cls SummarizedExperiment} or {.cls ExpressionSet}.", call)
  }
  if (table$storage$size == 0) {
    abort_input("The data has no rows.", call)
  }
  table
}

# The same as the formula `name ~ .`, but for any name: not all text can be made into a symbol.
apply_outcome_name <- function(name, table, call) {
  check_not_block(name, table, call)
  y <- required_variables(table, name, call)[[1]]
  positions <- columns_other_than(table, name)
  list(
    table = keep_columns(table, positions), positions = positions, y = y, outcome_name = name,
    outcome_inputs = name
  )
}

check_outcome_shape <- function(y, name, table, call) {
  if (is.data.frame(y) && ncol(y) == 1) {
    y <- structure(y[[1]], names = explicit_row_names(y))
  }
  if (is.matrix(y) && ncol(y) == 1) y <- y[, 1]
  sample_names <- names(y)
  values <- if (inherits(y, "Surv")) y else if (length(dim(y)) <= 1) simplify_column(y)
  y <- values %||% abort_input(c(
    "The outcome {.arg {name}} must be a vector of classes or numbers, or a {.cls Surv}.",
    x = "It has the class {.cls {class(y)}}."
  ), call)
  size <- table$storage$size
  if (NROW(y) != size) {
    hint <- if (NROW(y) == length(table$names)) {
      "It matches the columns. Samples must be in rows: try {.code t(x)}."
    }
    abort_input(c(
      "The outcome {.arg {name}} has {NROW(y)} value{?s}, but the data has {size} row{?s}.",
      i = hint
    ), call)
  }
  check_sample_order(sample_names, table, name, call)
  y
}

check_not_block <- function(outcome_inputs, table, call) {
  blocks <- outcome_inputs[outcome_inputs %in% table$blocks]
  if (length(blocks) > 0 && !all(blocks %in% table$names)) {
    abort_input("The outcome {some(blocks)} must be a vector, not a matrix.", call)
  }
}

check_sample_order <- function(names, table, arg, call) {
  own <- table$sample_names
  if (!is.null(names) && !is.null(own) && any(names != own, na.rm = TRUE) && setequal(names, own)) {
    abort_input(c(
      "{.arg {arg}} and the data name the same samples in different orders.",
      i = "Put it in the order of the data's row names."
    ), call)
  }
}
