# The causal part of a data set: its `columns`, the names of the `causal` ones, and `y`, which is
# a class code from 0 up or, for a continuous outcome, the expected value.

draw_signal <- function(recipe) {
  effects <- draw_effects(recipe)
  drawn <- if (recipe$outcome == "continuous") {
    draw_population(recipe$models, effects, recipe$rows)
  } else {
    classes <- ncol(class_chances(recipe$models[[1]]))
    shares <- if (classes == 2) c(1 - recipe$cases, recipe$cases) else rep(1, classes)
    draw_by_class(recipe$models, effects, deal(shares, recipe$rows) - 1L)
  }
  columns <- unlist(Map(locus_columns, recipe$models, drawn$cells, seq_along(drawn$cells)), FALSE)
  list(columns = columns, causal = names(columns), y = drawn$y)
}

# Rows by models: how much of each model's effect, from 0 to 1, acts in each row.
draw_effects <- function(recipe) {
  weights <- recipe$weights
  if (recipe$combine == "additive") {
    return(matrix(weights / max(weights), recipe$rows, length(weights), byrow = TRUE))
  }
  diag(length(weights))[deal(weights, recipe$rows), , drop = FALSE]
}

# Group numbers in random order, as near to the given proportions as whole rows allow.
deal <- function(shares, rows) {
  sizes <- diff(c(0, round(rows * cumsum(shares) / sum(shares))))
  rep(seq_along(shares), sizes)[sample.int(rows)]
}

# Drawing each model's genotypes independently, given the class, makes their log odds add up.
# A row in which a model does not act has the population's genotypes there.
draw_by_class <- function(models, effects, y) {
  cells <- lapply(seq_along(models), function(index) {
    probability <- genotype_probabilities(models[[index]]$maf)
    chances <- class_chances(models[[index]])
    cell <- draw_cells(probability, length(y))
    acts <- stats::runif(length(y)) < effects[, index]
    for (class in seq_len(ncol(chances))) {
      rows <- which(acts & y == class - 1L)
      cell[rows] <- draw_cells(probability * chances[, class], length(rows))
    }
    cell
  })
  list(cells = cells, y = y)
}

draw_population <- function(models, effects, rows) {
  cells <- lapply(models, function(model) draw_cells(genotype_probabilities(model$maf), rows))
  penetrance <- Map(function(model, cell) as.vector(model$penetrance)[cell], models, cells)
  list(cells = cells, y = rowSums(do.call(cbind, penetrance) * effects) / rowSums(effects))
}

draw_cells <- function(probability, count) {
  sample.int(length(probability), count, replace = TRUE, prob = probability)
}

# Cells by classes: the chance of each class, given the genotypes.
class_chances <- function(model) {
  if (is.null(model$penetrance)) {
    return(diag(max(model$classes))[model$classes, ])
  }
  cbind(1 - as.vector(model$penetrance), as.vector(model$penetrance))
}

locus_columns <- function(model, cells, index) {
  genotypes <- cell_genotypes(length(model$maf))
  loci <- seq_along(model$maf)
  names(loci) <- paste0("M", index, "P", loci)
  lapply(loci, function(locus) genotypes[cells, locus])
}

# The address bits spell the number of the register bit that is the outcome.
draw_multiplexer <- function(recipe) {
  address <- seq_len(recipe$address_bits)
  names <- c(paste0("A", address), paste0("R", seq_len(2^length(address))))
  bits <- matrix(draw_cells(c(1, 1), recipe$rows * length(names)) - 1L, recipe$rows)
  register <- length(address) + 1 + bits[, address, drop = FALSE] %*% 2^(rev(address) - 1)
  list(
    columns = rlang::set_names(split_matrix(bits), names),
    causal = names[address],
    y = bits[cbind(seq_len(recipe$rows), register)]
  )
}
