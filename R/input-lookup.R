# Finding a table's columns by name. Each of these hashes the names asked for, which are few,
# rather than the table's.

# The positions of the columns that have these names; NA for a name that none has.
find_columns <- function(table, names, call) {
  if (length(names) == 0) {
    return(integer())
  }
  positions <- which(table$names %in% names)
  found <- table$names[positions]
  if (anyDuplicated(found)) {
    abort_input(c(
      "More than one column is named {some(unique(found[duplicated(found)]))}.",
      i = "Rename them, for example with {.fn make.unique}."
    ), call)
  }
  positions[match(names, found)]
}

columns_other_than <- function(table, names) {
  which(is.na(match(table$names, names)))
}

# A named list of the columns, or else the samples' variables, with these names; NULL for neither.
table_variables <- function(table, names, call) {
  positions <- find_columns(table, names, call)
  found <- !is.na(positions)
  variables <- as.list(table$samples)[match(names, names(table$samples))]
  variables[found] <- stored_columns(table$storage, positions[found])
  stats::setNames(variables, names)
}

# The same, for names that must all be there.
required_variables <- function(table, names, call) {
  variables <- table_variables(table, names, call)
  absent <- vapply(variables, is.null, NA)
  if (any(absent)) abort_no_column(names[absent], table, call)
  variables
}

# The positions of the features that `arg` names.
find_features <- function(table, names, arg, verb, call) {
  positions <- find_columns(table, names, call)
  unknown <- names[is.na(positions)]
  if (length(unknown) > 0) {
    abort_input(c(
      "{.arg {arg}} {verb} {some(unknown)}, but no feature has that name.",
      i = suggest_column(unknown[1], table$names)
    ), call)
  }
  positions
}

abort_no_column <- function(names, table, call) {
  hint <- suggest_column(names[1], c(names(table$samples), table$names))
  abort_input(c("The data has no column {some(names)}.", i = hint), call)
}

# A template that gives the likeliest reason why `name` is not among `known`, or NULL.
suggest_column <- function(name, known) {
  if (grepl("~", name, fixed = TRUE, useBytes = TRUE)) {
    return("Write a formula without quotes.")
  }
  if (length(known) == 1) {
    return(as_literal(paste0(
      "Its only column is ", some(known), ". Was the file read with the right separator?"
    )))
  }
  # read.csv() changes names unless it is told not to.
  like <- c(intersect(make.names(encodeString(name)), known), closest(name, known))
  if (length(like) > 0) {
    return(as_literal(paste0("Did you mean ", some(like[1]), "?")))
  }
  made_up <- any(c("X.1", "...2", "V2") %in% known)
  as_literal(paste0("It has ", some(known), ".", if (made_up) " Is the header on the first line?"))
}
