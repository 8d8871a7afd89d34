# The covariates as terms of a model.

# An orthonormal basis, for these rows, of an intercept (its first column) and the covariates'
# terms. NULL without covariates.
covariate_basis <- function(input, rows = input$rows) {
  if (length(input$covariates) == 0) {
    return(NULL)
  }
  covariates <- lapply(input$covariates, `[`, rows)
  is_factor <- vapply(covariates, is.factor, NA)
  numbers <- lapply(covariates[!is_factor], standardise_numbers)
  if (has_curves(input, rows)) numbers <- lapply(numbers, natural_spline)
  # A column for each level in use but one.
  indicators <- function(levels) outer(as.integer(levels), unique(as.integer(levels))[-1], `==`)
  terms <- c(list(rep(1, length(rows))), lapply(covariates[is_factor], indicators), numbers)
  orthonormal_basis(do.call(cbind, unname(terms)))
}

orthonormal_basis <- function(terms) {
  decomposed <- qr(terms)
  qr.qy(decomposed, diag(1, nrow(terms), decomposed$rank))
}

residuals_on <- function(basis, values) {
  values - basis %*% crossprod(basis, values)
}

# Numbers enter as curves of three terms, if there are 20 rows for each term.
has_curves <- function(input, rows) {
  count <- sum(!vapply(input$covariates, is.factor, NA))
  count > 0 && 3 * count <= length(rows) / 20
}

standardise_numbers <- function(values) {
  # The largest size first, so that nothing overflows.
  values <- values / max(abs(values), .Machine$double.xmin)
  values <- values - mean(values)
  values / max(abs(values), .Machine$double.xmin)
}

natural_spline <- function(values) {
  knots <- setdiff(stats::quantile(values, 1:2 / 3, names = FALSE), range(values))
  if (length(knots) == 0) values else splines::ns(values, knots = knots)
}

# A number for each of `rows`, the same where all categorical covariates are.
covariate_levels <- function(input, rows = input$rows) {
  factors <- lapply(Filter(is.factor, input$covariates), function(levels) unclass(levels)[rows])
  group_numbers(c(list(integer(length(rows))), factors))
}

# A number for each of `rows`, from the categorical covariate with the most levels, if those are
# small sets such as a subject's samples. Otherwise NULL.
matched_sets <- function(input, rows = input$rows) {
  sets <- lapply(Filter(is.factor, input$covariates), function(levels) {
    match(levels[rows], unique(levels[rows]))
  })
  counts <- vapply(sets, max, 0)
  if (any(counts >= max(5, length(rows) / 6))) sets[[which.max(counts)]]
}

# The models hold a few copies of a matrix of rows by terms, and solve it some ten times.
check_design_size <- function(input, max_memory, call) {
  size <- length(input$rows)
  counts <- vapply(input$covariates, function(column) {
    if (is.factor(column)) length(unique(column[input$rows])) else 1
  }, 0)
  if (any(counts == size)) abort_determined(names(counts)[counts == size], 0, call)
  terms <- sum(counts)
  hint <- "Merge the levels of {some(names(which.max(counts)))}, or leave it out."
  bytes <- 3 * 8 * size * terms
  if (bytes > max(max_memory, 1e8)) {
    abort_input(c(
      "The covariates' {terms} terms need {ceiling(bytes / 1e6)} MB of working memory.",
      i = paste("Raise {.arg max_memory}.", hint)
    ), call)
  }
  check_duration(1e-8 * size * terms^2, "A model with {terms} terms for the covariates", hint, call)
}
