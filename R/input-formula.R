# Formulas are read here, because terms() and model.frame() take time and memory that grow with
# the square of the number of columns.

# The outcome, and the table of features with each one's position in the data.
apply_formula <- function(formula, table, max_memory, call) {
  if (length(formula) != 3) {
    abort_input("The formula needs an outcome on its left, as in {.code y ~ .}.", call)
  }
  left <- list(unquote(formula[[2]]))
  env <- environment(formula)
  outcome_inputs <- all.vars(left[[1]])
  check_not_block(outcome_inputs, table, call)
  y <- evaluate_terms(left, table, env, call)[[1]]
  terms <- formula_terms(formula[[3]], TRUE, call)
  labels <- term_labels(terms$exprs)
  ids <- choose_features(terms, labels, table, outcome_inputs, call)
  computed <- ids > length(table$names)
  features <- if (any(computed)) {
    exprs <- terms$exprs[ids[computed] - length(table$names)]
    check_room_to_unpack(table$storage, sum(!computed), exprs, max_memory, call)
    add_computed(table, replace(ids, computed, NA), exprs, env, call)
  } else {
    list(table = keep_columns(table, ids), positions = ids)
  }
  features$table$named <- labels[terms$added]
  c(features, list(y = y, outcome_name = term_labels(left), outcome_inputs = outcome_inputs))
}

# The terms from left to right, and whether each is added. A long sum nests to the left, so that
# side is walked by a loop.
formula_terms <- function(expr, add, call) {
  parts <- list()
  while (length(expr) == 3 && rlang::is_call(expr, c("+", "-"))) {
    parts[[length(parts) + 1]] <- single_term(expr[[3]], add == rlang::is_call(expr, "+"), call)
    expr <- expr[[2]]
  }
  parts <- rev(c(parts, list(single_term(expr, add, call))))
  list(
    exprs = do.call(c, lapply(parts, `[[`, "exprs"), quote = TRUE),
    added = unlist(lapply(parts, `[[`, "added"))
  )
}

single_term <- function(expr, add, call) {
  if (rlang::is_call(expr, c("(", "+", "-"))) {
    if (length(expr) == 3) {
      return(formula_terms(expr, add, call))
    }
    return(formula_terms(expr[[2]], add != rlang::is_call(expr, "-"), call))
  }
  if (rlang::is_call(expr, c(":", "*", "^", "/", "%in%", "|"))) {
    abort_input(c(
      "The formula can't use {.code {as.character(expr[[1]])}} on {some(all.vars(expr))}.",
      i = "Relief finds interactions itself: list the features with {.code +}.",
      i = "For arithmetic, use {.fn I}."
    ), call)
  }
  # An intercept means nothing here.
  is_empty <- is.null(expr) || identical(expr, 0) || identical(expr, 1)
  if (is_empty) list() else list(exprs = list(unquote(expr)), added = add)
}

# A name in quotes means the column.
unquote <- function(expr) {
  if (is.character(expr) && length(expr) == 1 && nzchar(expr)) as.symbol(expr) else expr
}

term_labels <- function(exprs) {
  vapply(exprs, function(expr) if (is.symbol(expr)) as.character(expr) else deparse1(expr), "")
}

# The reverse, given the term's variables. A plain name is labelled without its backticks.
label_to_term <- function(label, variables) {
  if (identical(label, variables)) as.symbol(label) else str2lang(label)
}

# The features' positions in the table. A term that has to be evaluated gets its own number, counted
# on from the last column.
choose_features <- function(terms, labels, table, outcome_inputs, call) {
  if (length(outcome_inputs) == 1 && outcome_inputs %in% labels[terms$added]) {
    abort_input("The outcome {some(outcome_inputs)} can't also be a feature.", call)
  }
  ids <- term_ids(terms, labels, table, outcome_inputs, call)
  # The last mention of a feature decides, and the first gives its place.
  wanted <- logical(length(table$names) + length(labels))
  for (term in seq_along(ids)) wanted[ids[[term]]] <- terms$added[term]
  ids <- as.integer(unlist(ids[terms$added]))
  if (!all(terms$added)) ids <- ids[wanted[ids]]
  if (is.unsorted(ids, strictly = TRUE)) unique(ids) else ids
}

term_ids <- function(terms, labels, table, outcome_inputs, call) {
  is_dot <- labels == "."
  is_name <- vapply(terms$exprs, is.symbol, NA) & !is_dot
  positions <- rep(NA_integer_, length(labels))
  positions[is_name] <- find_columns(table, labels[is_name], call)
  is_block <- is.na(positions) & labels %in% table$blocks
  is_computed <- is.na(positions) & !is_dot & !is_block
  removable <- c(labels[terms$added], names(table$samples))
  unknown <- labels[is_computed & !labels %in% removable]
  if (length(unknown) > 0) {
    abort_no_column(unknown, table, call)
  }
  positions[is_computed] <- length(table$names) + match(labels[is_computed], labels)
  ids <- as.list(positions)
  ids[is_block] <- lapply(labels[is_block], function(label) which(table$blocks == label))
  if (any(is_dot)) ids[is_dot] <- list(columns_other_than(table, outcome_inputs))
  ids
}
