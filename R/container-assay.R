# The assay to score, by name if it has one of its own. `names` has "" for one without a name.
choose_assay <- function(assay, names, call) {
  if (length(names) == 0) {
    abort_input("The data has no assay.", call)
  }
  if (is.null(assay) && length(names) > 1) {
    inform("Using the first of the assays {some(names)}. Choose another with {.arg assay}.")
  }
  assay <- assay %||% 1
  place <- if (is_number(assay)) match(assay, seq_along(names))
  if (rlang::is_string(assay)) place <- match(assay, names)
  check_arg(is_number(place), "assay", "the name or number of one of {some(names)}", call)
  if (nzchar(names[place]) && !anyDuplicated(names)) names[place] else place
}

# The column_names() and take_columns() of a container that has its features in rows.
assay_row_names <- function(data, call) {
  rownames(data) %||% cpp_default_names(nrow(data))
}

take_assay_rows <- function(data, columns) {
  data[columns, ]
}
