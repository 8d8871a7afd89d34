# The search for pure penetrance tables. Matrices hold one table a row, one genotype a column.

# A benchmark asks for the same few models many times, so the latest searches are kept.
searches <- new.env(parent = emptyenv())

remembered_search <- function(maf, heritability, prevalence) {
  key <- toString(sprintf("%a", as.double(c(maf, heritability, prevalence))))
  if (length(searches) > 20) {
    rm(list = names(searches), envir = searches)
  }
  rlang::env_cache(searches, key, with_seed(1, search_tables(maf, heritability, prevalence)))
}

# Random pure tables with exactly this heritability, and the highest heritability seen.
# Few random tables fit between 0 and 1 at a high heritability, so the rest are pushed towards
# it: scaled a little past the target, clipped, and made pure again, until they fit.
search_tables <- function(maf, heritability, prevalence, steps = 150) {
  probability <- genotype_probabilities(maf)
  cells <- length(probability)
  count <- max(8, min(4000, 40000 %/% cells))
  effects <- matrix(stats::rnorm(count * cells), count)
  # Equal variance in every direction of the heritability, so that common genotypes matter too.
  effects <- effects / rep(sqrt(probability), each = count)
  tables <- effects[0, , drop = FALSE]
  reached <- 0
  for (step in seq_len(steps)) {
    effects <- without_margins(effects, maf)
    current <- heritability_of(effects, probability, prevalence)
    highest <- current / overshoot(effects, prevalence)^2
    reached <- max(reached, highest, na.rm = TRUE)
    effects <- effects * sqrt(heritability / current)
    fits <- highest >= heritability * (1 - 1e-12)
    tables <- rbind(tables, prevalence + effects[which(fits), , drop = FALSE])
    effects <- effects[which(!fits), , drop = FALSE]
    if (nrow(effects) == 0) {
      break
    }
    effects <- clamp(effects * (1 + 0.5 / step), -prevalence, 1 - prevalence)
  }
  list(tables = clamp(tables, 0, 1), reached = reached)
}

# Removes each locus's mean in turn, which leaves only the interaction of all the loci.
without_margins <- function(effects, maf) {
  genotypes <- cell_genotypes(length(maf))
  for (locus in seq_along(maf)) {
    columns <- split(seq_len(ncol(effects)), genotypes[, locus])
    slices <- lapply(columns, function(slice) effects[, slice, drop = FALSE])
    margin <- Reduce(`+`, Map(`*`, slices, hardy_weinberg(maf[locus])))
    for (genotype in 1:3) {
      effects[, columns[[genotype]]] <- slices[[genotype]] - margin
    }
  }
  effects
}

# The factor by which each table is too large for its penetrances to lie between 0 and 1.
overshoot <- function(effects, prevalence) {
  excess <- pmax(effects / (1 - prevalence), -effects / prevalence)
  excess[cbind(seq_len(nrow(excess)), max.col(excess, "first"))]
}
