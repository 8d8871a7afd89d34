# The covariates' `columns`, factors or plain numbers with an entry for each sample, and the
# `variables` of the data that they stand for. NULL if there are none.
read_covariates <- function(given, options, call) {
  covariates <- options$covariates
  asks_for_none <- inherits(covariates, "formula") && identical(as.list(covariates)[-1], list(1))
  if (is.null(covariates) || asks_for_none) {
    return(NULL)
  }
  found <- find_covariates(covariates, given$whole, call)
  if (length(found$columns) == 0) {
    abort_input("{.arg covariates} is empty. To adjust for nothing, leave it out.", call)
  }
  leaked <- intersect(found$variables, given$outcome_inputs)
  if (length(leaked) > 0) {
    abort_input("The outcome {some(leaked)} can't also be a covariate.", call)
  }
  columns <- prepare_covariates(found$columns, given$table$storage$size, options$discrete, call)
  list(columns = columns, variables = found$variables)
}

find_covariates <- function(covariates, table, call) {
  covariates <- match_covariates(covariates, table, call)
  if (inherits(covariates, "formula")) {
    return(formula_covariates(covariates, table, call))
  }
  if (is.character(covariates) && is.null(dim(covariates)) && !are_labels(covariates, table)) {
    names <- unique(covariates)
    if (anyNA(names) || !all(nzchar(names))) {
      abort_input("{.arg covariates} has a missing or empty name.", call)
    }
    return(list(columns = required_variables(table, names, call), variables = names))
  }
  given_covariates(covariates, table, call)
}

# Whether text is a value for each sample, and not the names of columns.
are_labels <- function(text, table) {
  length(text) == table$storage$size &&
    (anyDuplicated(text) > 0 || !any(text %in% c(table$names, names(table$samples))))
}

formula_covariates <- function(formula, table, call) {
  is_sum <- length(formula) == 2 && !any(c(".", "-", ":", "*") %in% formula_operators(formula[[2]]))
  check_arg(is_sum, "covariates", "a one-sided sum, as in {.code ~ sex + log(age)}", call)
  exprs <- formula_terms(formula[[2]], TRUE, call)$exprs
  columns <- evaluate_terms(exprs, table, environment(formula), call)
  names(columns) <- term_labels(exprs)
  list(columns = columns, variables = all.vars(formula))
}

# What joins the terms of a sum, and the terms that are plain names.
formula_operators <- function(expr) {
  if (rlang::is_call(expr, c("+", "("))) {
    return(unlist(lapply(expr[-1], formula_operators)))
  }
  deparse1(if (is.call(expr)) expr[[1]] else expr)
}

given_covariates <- function(covariates, table, call) {
  if (inherits(covariates, "DataFrame")) {
    check_sample_order(rownames(covariates), table, "covariates", call)
    covariates <- sample_variables(covariates)
  }
  if (!is.data.frame(covariates)) {
    is_vector <- is.atomic(covariates) || !is.null(simplify_column(covariates))
    check_arg(is_vector, "covariates", "a data frame, a formula or names of columns", call)
    check_sample_order(rownames(covariates) %||% names(covariates), table, "covariates", call)
    return(list(columns = list(covariate = covariates), variables = colnames(covariates)))
  }
  check_sample_order(explicit_row_names(covariates), table, "covariates", call)
  columns <- as.list(covariates)
  # Two tables that both lacked names have nothing in common but V1, V2, ...
  shared <- intersect(names(columns), table$names)
  stored <- stored_columns(table$storage, match(shared, table$names))
  same <- vapply(seq_along(shared), function(at) identical(stored[[at]], columns[[shared[at]]]), NA)
  list(columns = columns, variables = shared[same | !grepl("^[VX][0-9]+$", shared)])
}

prepare_covariates <- function(columns, size, discrete, call) {
  columns <- flatten_columns(columns)$columns
  misfits <- names(columns)[vapply(columns, NROW, 0) != size]
  if (length(misfits) > 0) {
    abort_input("The covariate {some(misfits)} needs a value for each of the {size} rows.", call)
  }
  forced <- names(columns) %in% discrete
  is_label <- forced | vapply(columns, is.factor, NA)
  prepared <- prepare_columns(columns, names(columns), which(forced), call)
  columns <- lapply(prepared$columns, function(column) {
    if (is.raw(column)) replace(as.double(column), column == 0, NA) else as.double(unclass(column))
  })
  infinite <- names(columns)[vapply(columns, function(column) any(is.infinite(column)), NA)]
  if (length(infinite) > 0) {
    abort_input("The covariate {some(infinite)} has infinite values.", call)
  }
  is_label <- is_label | prepared$declared == "discrete" | vapply(columns, numbers_subjects, NA)
  columns[is_label] <- lapply(columns[is_label], numbers_as_factor)
  columns
}

# Whole numbers that all occur equally often, and more than once.
numbers_subjects <- function(values) {
  values <- values[!is.na(values)]
  counts <- tabulate(match(values, unique(values)))
  all(values == round(values)) && min(counts) > 1 && min(counts) == max(counts)
}

# Numbers with few values in these rows, such as a coded sex or batch, are categories too.
find_categories <- function(covariates, rows) {
  lapply(covariates, function(column) {
    is_few <- !is.factor(column) && length(unique(column[rows])) <= 10
    if (is_few) numbers_as_factor(column) else column
  })
}

# The rows that have every covariate.
covariate_rows <- function(covariates, call) {
  is_complete <- stats::complete.cases(list2DF(covariates))
  gappy <- names(Filter(anyNA, covariates))
  if (!any(is_complete)) {
    abort_input("Every row misses a covariate: see {some(gappy)}.", call)
  }
  if (length(gappy) > 0) {
    inform("Dropped {sum(!is_complete)} row{?s} with a missing covariate: {some(gappy)}.")
  }
  which(is_complete)
}

# Variants on X and Y differ by sex, and so follow any outcome that does. Returns the covariates.
adjust_for_sex <- function(given, outcome, options) {
  sex <- sex_to_adjust_for(given$table, outcome$rows)
  if (is.null(sex) || "SEX" %in% given$outcome_inputs || is_same_as_sex(outcome, sex)) {
    return(NULL)
  }
  if (any(options$published, options$methods == "rrelieff", options$hits == "threshold")) {
    inform(c(
      "Sex is not adjusted for, so variants on X and Y will follow any effect of sex.",
      i = "It would be without `published = TRUE`, RReliefF and `hits = \"threshold\"`."
    ))
    return(NULL)
  }
  inform(c(
    "Adjusting for sex, as there are variants on X or Y.",
    i = "`covariates` replaces it, and `covariates = ~ 1` adjusts for nothing."
  ))
  list(SEX = sex)
}

is_same_as_sex <- function(outcome, sex) {
  rows <- outcome$rows[sex[outcome$rows] != "unknown"]
  outcome$kind == "class" && length(unique(outcome$y[rows])) == 2 &&
    nrow(unique(cbind(outcome$y[rows], sex[rows]))) == 2
}
