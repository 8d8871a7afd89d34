# Where each feature is higher: in which class, or on which side of the outcome.

# The groups of sorted rows in which the engine compares a feature's means: their `sizes` and
# `labels`, and the rows' `weights`. With the residuals' sizes as weights, the higher of two means
# gives the sign of a feature's covariance with the residuals.
direction_groups <- function(problem) {
  comparisons <- problem$comparisons
  first <- comparisons[[1]]
  if (!is.null(problem$classes)) {
    weights <- first$weights
    for (other in comparisons[-1]) {
      own <- other$values == other$focus
      weights[own] <- other$weights[own]
    }
    return(list(sizes = problem$classes, labels = names(problem$classes), weights = weights))
  }
  if (is.null(first$residuals)) {
    row_weights <- first$weights %||% rep(1, length(first$values))
    centred <- first$values - stats::weighted.mean(first$values, row_weights)
    first <- sign_comparisons(list(centred), NULL, row_weights)[[1]]
  }
  list(
    sizes = tabulate(first$values + 1, 2), labels = side_labels[[problem$input$kind]],
    weights = first$weights
  )
}

# For residuals below and above 0.
side_labels <- list(
  continuous = c("low values", "high values"), survival = c("long survival", "short survival")
)
