# What is permuted, and how. All but `seed` follow the problem's sorted rows.
#   residuals     a column or more; two rows are alike as far as their products are positive
#   root_weights  of the rows' weights, which stay in place
#   basis         orthonormal, of the intercept and the covariates times `root_weights`
#   strata        residuals move only within one
permutation_design <- function(problem, options, call) {
  rows <- length(problem$rows)
  weights <- problem$input$weights[problem$rows] %||% rep(1, rows)
  weights <- weights / max(weights)
  weights <- weights / mean(weights)
  residuals <- outcome_columns(problem, options, weights)
  basis <- problem$basis %||% matrix(1 / sqrt(rows), rows)
  design <- list(
    residuals = residuals / sqrt(sum((weights * residuals)^2)), root_weights = sqrt(weights),
    basis = if (all(weights == 1)) basis else orthonormal_basis(sqrt(weights) * basis),
    strata = permutation_strata(problem, residuals, call),
    seed = draw_seed()
  )
  bytes <- cpp_permutation_bytes(rows, ncol(design$residuals), ncol(design$basis))
  if (bytes > options$max_memory) {
    abort_input(c(
      "Testing {with_commas(rows)} rows needs at least {ceiling(bytes / 1e6)} MB of memory.",
      i = "Raise {.arg max_memory}."
    ), call)
  }
  design
}

outcome_columns <- function(problem, options, weights) {
  comparisons <- comparisons_for(problem, options$methods)
  if (!is.null(comparisons[[1]]$residuals)) {
    columns <- vapply(comparisons, `[[`, weights, "residuals")
    lengths <- sqrt(colSums(columns^2))
    return(sweep(columns, 2, lengths, "/")[, lengths > 0, drop = FALSE])
  }
  values <- comparisons[[1]]$values
  width <- comparisons[[1]]$hit_width
  columns <- if (options$methods == "rrelieff") {
    likeness_columns(values, function(gaps) -gaps)
  } else if (width > 0) {
    likeness_columns(values, function(gaps) gaps < width)
  } else {
    class_columns(values, options$balance)
  }
  sweep(columns, 2, colSums(weights * columns) / sum(weights))
}

# Under balance, classes of 20 rows or more count equally, as they do in the score.
class_columns <- function(classes, balance) {
  columns <- outer(classes, unique(classes), "==") + 0
  if (ncol(columns) == 2) {
    return(columns[, 1, drop = FALSE])
  }
  if (balance) sweep(columns, 2, sqrt(pmax(colSums(columns), 20)), "/") else columns
}

# Up to four columns whose products come closest to `likeness()` of the gap between two sorted
# `values`: its principal components, on up to 100 runs of them.
likeness_columns <- function(values, likeness) {
  runs <- match(values, unique(values))
  runs <- ceiling(runs * min(1, 100 / max(runs)) - 1e-9)
  shares <- tabulate(runs) / length(runs)
  centres <- as.vector(rowsum(values, runs)) / tabulate(runs)
  alike <- likeness(abs(outer(centres, centres, "-")))
  means <- as.vector(alike %*% shares)
  centred <- alike - outer(means, means, "+") + sum(shares * means)
  parts <- eigen(centred * sqrt(outer(shares, shares)), symmetric = TRUE)
  kept <- utils::head(which(parts$values > parts$values[1] / 20), 4)
  components <- parts$vectors[, kept, drop = FALSE] / sqrt(shares)
  sweep(components, 2, sqrt(parts$values[kept]), "*")[runs, , drop = FALSE]
}
