# Where a table's values are, in the forms that src/sources.cpp reads. `size` is the number of
# samples, and `columns` are the stored columns that are in use. `copied`, if it is there, counts
# the bytes that are not the user's own, which the engine has to do without.
new_storage <- function(kind, size, count, ...) {
  list(kind = kind, size = size, columns = seq_len(count), ...)
}

# Call this before making a copy. `max_memory` is NULL where there is no limit.
check_room_to_copy <- function(bytes, task, max_memory, call) {
  if (isTRUE(bytes >= max_memory)) {
    abort_input(c(
      "{task} needs {format(signif(bytes / 1e6, 3), big.mark = ',')} MB of working memory.",
      i = "Raise {.arg max_memory} above that, or leave some features out."
    ), call)
  }
}

# For anything that is laid out as a matrix. `transposed` has samples in columns.
as_storage <- function(x, transposed, max_memory, call) {
  UseMethod("as_storage")
}

#' @export
as_storage.default <- function(x, transposed, max_memory, call) {
  if (!is.matrix(x)) {
    abort_input(c(
      "Can't read values from the class {.cls {class(x)}}.",
      i = "Convert it with {.fn as.data.frame} or {.fn as.matrix}."
    ), call)
  }
  if (is.logical(x) || (is.numeric(x) && !inherits(x, "integer64"))) {
    return(matrix_storage(x, transposed))
  }
  if (transposed) x <- t(x)
  list_storage(split_matrix(x), nrow(x))
}

#' @export
as_storage.data.frame <- function(x, transposed, max_memory, call) {
  as_storage(as.matrix(x), transposed, max_memory, call)
}

# Doubles, integers, logical values or snpStats' raw genotypes.
matrix_storage <- function(x, transposed) {
  shape <- if (transposed) rev(dim(x)) else dim(x)
  new_storage(
    "matrix", shape[1], shape[2],
    values = x, transposed = transposed, logical = is.logical(x)
  )
}

split_matrix <- function(x) {
  lapply(seq_len(ncol(x)), function(column) x[, column, drop = TRUE])
}

list_storage <- function(columns, size) {
  new_storage("list", size, length(columns), values = columns)
}

subset_storage <- function(storage, positions) {
  if (storage$kind == "list") {
    return(list_storage(storage$values[positions], storage$size))
  }
  storage$columns <- storage$columns[positions]
  storage
}

# Some columns as a list of R vectors.
stored_columns <- function(storage, positions) {
  storage <- subset_storage(storage, positions)
  if (storage$kind == "list") {
    return(storage$values)
  }
  columns <- split_matrix(cpp_read(storage))
  if (isTRUE(storage$logical)) lapply(columns, as.logical) else columns
}

# How many levels each column has, if it is text or a factor; otherwise 0.
count_labels <- function(storage) {
  if (storage$kind == "list") cpp_gather_levels(storage$values)$counts else 0
}
