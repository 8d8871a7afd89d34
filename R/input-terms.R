# The terms of a formula that are not plain columns, such as log(a) or a variable of the samples.

# `positions` is NA at the places of the computed terms.
add_computed <- function(table, positions, exprs, env, call) {
  computed <- is.na(positions)
  labels <- term_labels(exprs)
  values <- evaluate_terms(exprs, table, env, call)
  size <- table$storage$size
  misfits <- labels[lengths(values) != size]
  if (length(misfits) > 0) {
    abort_input("The term {some(misfits)} must give one value for each of the {size} rows.", call)
  }
  columns <- vector("list", length(positions))
  columns[computed] <- values
  columns[!computed] <- stored_columns(table$storage, positions[!computed])
  table <- keep_columns(table, positions)
  table$names[computed] <- labels
  table$storage <- list_storage(columns, size)
  inputs <- stats::setNames(lapply(exprs, all.vars), labels)
  list(table = table, positions = positions, inputs = inputs)
}

# To stand beside a computed term, the columns of a matrix are copied twice, as doubles.
check_room_to_unpack <- function(storage, count, exprs, max_memory, call) {
  bytes <- 16 * storage$size * count
  if (storage$kind != "list" && bytes > max_memory) {
    abort_input(c(
      "Adding {some(term_labels(exprs))} needs {ceiling(bytes / 1e6)} MB of working memory.",
      i = "Add it to the data itself, or raise {.arg max_memory}."
    ), call)
  }
}

# Variables are looked up in the table, then in `env`.
evaluate_terms <- function(exprs, table, env, call) {
  exprs <- lapply(exprs, unquote)
  variables <- table_variables(table, unique(unlist(lapply(exprs, all.vars))), call)
  mask <- list2env(variables[!vapply(variables, is.null, NA)], parent = env %||% baseenv())
  is_name <- vapply(exprs, is.symbol, NA)
  names <- term_labels(exprs[is_name])
  values <- vector("list", length(exprs))
  values[is_name] <- mget(names, mask, ifnotfound = list(NULL), inherits = TRUE)
  absent <- vapply(values[is_name], function(value) is.null(value) || is.function(value), NA)
  if (any(absent)) {
    abort_no_column(names[absent], table, call)
  }
  values[!is_name] <- lapply(exprs[!is_name], function(expr) {
    withCallingHandlers(eval(expr, mask), error = function(error) {
      problem <- "Can't evaluate {.code {shorten(deparse1(expr))}}."
      abort_input(c(problem, x = "{conditionMessage(error)}"), call)
    })
  })
  values
}
