# One measure of association for numbers and categories. A feature is a few uncorrelated columns:
# one for a number, and one fewer than its levels for categories.

# `values` has those columns, centred and of length 1, with 0 in the gaps; `observed` is 1 outside
# the gaps; `owner` says which of the features each column belongs to.
feature_basis <- function(table, columns) {
  storage <- subset_storage(table$storage, columns)
  values <- cpp_read(storage)
  infinite <- colSums(is.infinite(values)) > 0
  if (any(infinite)) {
    abort_input("There are infinite values in {some(table$names[columns][infinite])}.", table$call)
  }
  owner <- seq_along(columns)
  nominal <- which(table$discrete[columns])
  if (length(nominal) > 0) nominal <- nominal[are_categories(storage, values, nominal)]
  if (length(nominal) > 0) {
    contrasts <- lapply(nominal, function(at) level_contrasts(values[, at]))
    owner <- c(owner[-nominal], rep(nominal, vapply(contrasts, ncol, 0)))
    values <- do.call(cbind, c(list(values[, -nominal, drop = FALSE]), contrasts))
  }
  list(values = cpp_unit_columns(values), observed = !is.na(values), owner = owner)
}

# Discrete features are categories, except for genotype codes, which count alleles.
are_categories <- function(storage, values, columns) {
  is_labelled <- count_labels(subset_storage(storage, columns)) > 0
  is_labelled | detected_types(values[, columns, drop = FALSE]) == "continuous"
}

# Each level against those before it, weighted by their sizes so that the columns are uncorrelated.
level_contrasts <- function(column) {
  codes <- match(column, unique(column[!is.na(column)]))
  sizes <- tabulate(codes, max(codes, 2, na.rm = TRUE))
  vapply(seq_along(sizes)[-1], function(level) {
    (codes == level) * sum(sizes[seq_len(level - 1)]) - (codes < level) * sizes[level]
  }, column)
}

# A row for each feature of `better` and a column for each of `worse`: the root of the share of the
# worse one's variance that the better one explains.
association <- function(better, worse) {
  correlations <- crossprod(better$values, worse$values)
  if (!all(better$observed) || !all(worse$observed)) {
    # Each pair of columns is compared over the rows that have both.
    with_gaps <- function(basis) replace(basis$values, !basis$observed, NA)
    correlations <- cpp_shared_correlations(with_gaps(better), with_gaps(worse), correlations)
  }
  squares <- correlations^2
  if (is.unsorted(better$owner, strictly = TRUE)) squares <- rowsum(squares, better$owner)
  if (is.unsorted(worse$owner, strictly = TRUE)) {
    squares <- t(rowsum(t(squares), worse$owner) / tabulate(worse$owner))
  }
  pmin(sqrt(squares), 1)
}
