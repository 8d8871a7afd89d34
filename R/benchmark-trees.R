# The tree comparators, through ranger, which takes no missing values.

# Drops the less important half and refits, down to two features. A feature's score is its place
# in the last forest that it was part of.
recursive_trees_scores <- function(x, y, threads) {
  x <- fill_with_medians(x)
  scores <- numeric(ncol(x))
  kept <- seq_len(ncol(x))
  repeat {
    importance <- tree_importance(x[, kept, drop = FALSE], y, threads)
    scores[kept] <- -rank(-importance, ties.method = "max")
    if (length(kept) <= 2) {
      return(scores)
    }
    kept <- kept[order(-importance)[seq_len(ceiling(length(kept) / 2))]]
  }
}

tree_importance <- function(x, y, threads) {
  colnames(x) <- paste0("x", seq_len(ncol(x)))
  forest <- ranger::ranger(
    x = x, y = y, num.trees = 100, splitrule = "extratrees", replace = FALSE, sample.fraction = 1,
    importance = "impurity", write.forest = FALSE, oob.error = FALSE, verbose = FALSE,
    num.threads = thread_count(threads, NULL)
  )
  unname(forest$variable.importance)
}

fill_with_medians <- function(x) {
  for (column in which(is.na(colSums(x)))) {
    gaps <- is.na(x[, column])
    x[gaps, column] <- if (all(gaps)) 0 else stats::median(x[!gaps, column])
  }
  x
}
