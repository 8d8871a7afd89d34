# Every container becomes a table, whose columns the engine reads in place:
#   names         the columns' names
#   storage       where the values are (see container-storage.R)
#   sample_names  or NULL
#   samples       a data frame of variables that are not features, such as phenotypes; or NULL
#   outcome       the name of the one among them that is the outcome by default; or NULL
#   annotation    a data frame with a row for each column, such as its chromosome; or NULL
#   assay         the name or number of the assay, for a container that has them
#   blocks        for a data frame with matrix columns, the name that each column came from
#   named         the features that a formula asked for by name; or NULL
new_table <- function(names, storage, sample_names = NULL, ...) {
  names <- names %||% cpp_default_names(length(storage$columns))
  list(names = names, storage = storage, sample_names = sample_names, ...)
}

as_table <- function(x, options, call) {
  UseMethod("as_table")
}

#' @export
as_table.default <- function(x, options, call) {
  if (length(dim(x)) != 2) {
    abort_input(c(
      "The data must be a data frame or a matrix, with a row for each sample.",
      x = "It has the class {.cls {class(x)}}.",
      i = if (inherits(x, "relief_fit")) "A fit holds no data. Give the data and outcome again."
    ), call)
  }
  storage <- as_storage(x, transposed = FALSE, options$max_memory, call)
  new_table(colnames(x), storage, rownames(x))
}

#' @export
as_table.data.frame <- function(x, options, call) {
  flat <- flatten_columns(x)
  # c() copies the names, which data.table::setnames() would otherwise change inside a fit.
  new_table(
    c(names(flat$columns)), list_storage(flat$columns, nrow(x)), explicit_row_names(x),
    blocks = flat$blocks
  )
}

explicit_row_names <- function(frame) {
  if (.row_names_info(frame) > 0) rownames(frame)
}

# Matrix columns become plain ones, named as data.frame() would name them.
flatten_columns <- function(frame) {
  columns <- unclass(frame)
  other <- cpp_column_kinds(columns)$other
  is_block <- function(column) is.matrix(column) && !inherits(column, "Surv")
  if (!any(vapply(columns[other], is_block, NA))) {
    return(list(columns = columns))
  }
  parts <- lapply(seq_along(columns), function(index) {
    column <- columns[[index]]
    if (is_block(column)) name_block(column, names(columns)[index]) else columns[index]
  })
  list(columns = do.call(c, parts), blocks = rep(names(columns), lengths(parts)))
}

name_block <- function(block, name) {
  if (ncol(block) != 1) {
    name <- paste(name, colnames(block) %||% seq_len(ncol(block)), sep = ".", recycle0 = TRUE)
  }
  stats::setNames(split_matrix(block), name)
}

keep_columns <- function(table, positions) {
  table$names <- table$names[positions]
  table$storage <- subset_storage(table$storage, positions)
  if (!is.null(table$annotation)) table$annotation <- table$annotation[positions, , drop = FALSE]
  table$blocks <- NULL
  table
}
