# The univariate comparators. Each takes a numeric matrix and a factor or numeric outcome, skips
# missing values feature by feature, and gives one score a column, higher for better.

chi_squared_scores <- function(x, y) {
  tables <- contingency_tables(x, y)
  statistic <- colSums((tables$observed - tables$expected)^2 / tables$expected, na.rm = TRUE)
  -stats::pchisq(statistic, pmax(tables$freedom, 1), lower.tail = FALSE, log.p = TRUE)
}

mutual_information_scores <- function(x, y) {
  tables <- contingency_tables(x, y)
  terms <- tables$observed * log(tables$observed / tables$expected)
  colSums(terms, na.rm = TRUE) / colSums(tables$observed)
}

# The F statistic of each feature between classes, or of its regression on a continuous outcome.
anova_scores <- function(x, y) {
  score <- function(columns) f_statistics(x[, columns, drop = FALSE], y)
  unlist(lapply(in_blocks(seq_len(ncol(x)), 200), score), use.names = FALSE)
}

f_statistics <- function(x, y) {
  seen <- !is.na(x)
  x <- x - rep(colMeans(x, na.rm = TRUE), each = nrow(x))
  if (is.factor(y)) {
    sizes <- rowsum(seen + 0L, y)
    explained <- colSums(rowsum(x, y, na.rm = TRUE)^2 / sizes, na.rm = TRUE)
    freedom <- colSums(sizes > 0) - 1
  } else {
    y <- y - mean(y)
    spread <- colSums(seen * y^2) - colSums(seen * y)^2 / colSums(seen)
    explained <- colSums(x * y, na.rm = TRUE)^2 / spread
    freedom <- 1
  }
  residual <- pmax(colSums(x^2, na.rm = TRUE) - explained, 0)
  (explained / freedom) / (residual / (colSums(seen) - freedom - 1))
}

# One column for each feature, holding its table of levels by classes.
contingency_tables <- function(x, y) {
  class <- if (is.factor(y)) as.integer(y) else level_codes(y) + 1L
  classes <- max(class)
  coded <- is.integer(x) && min(x, 0L, na.rm = TRUE) == 0 && max(x, 0L, na.rm = TRUE) < most_levels
  codes <- if (coded) identity else level_codes
  observed <- vapply(seq_len(ncol(x)), function(column) {
    tabulate(codes(x[, column]) * classes + class, most_levels * classes)
  }, integer(most_levels * classes))
  level_of <- rep(seq_len(most_levels), each = classes)
  class_of <- rep(seq_len(classes), most_levels)
  by_level <- rowsum(observed + 0, level_of)
  by_class <- rowsum(observed + 0, class_of)
  expected <- by_level[level_of, , drop = FALSE] * by_class[class_of, , drop = FALSE]
  list(
    observed = observed,
    expected = expected / rep(colSums(observed), each = nrow(observed)),
    freedom = (colSums(by_level > 0) - 1) * (colSums(by_class > 0) - 1)
  )
}

most_levels <- 10L

# Codes from 0: one for each value if there are few, or else the value's decile.
level_codes <- function(values) {
  distinct <- unique(values[!is.na(values)])
  if (length(distinct) <= most_levels) {
    return(match(values, distinct) - 1L)
  }
  below <- rank(values, na.last = "keep", ties.method = "min") - 1L
  (below * most_levels) %/% sum(!is.na(values))
}
