# Loci: variants grouped by correlation and distance, and where they lie in the genome.

# With PLINK's own 250 kb and r-squared of 0.5, the shoulders of a strong peak outrank other loci.
usual_window <- 2e6
usual_linkage <- sqrt(0.2)
extent_columns <- c("locus_start", "locus_end", "members")

# PLINK gives a variant of unknown place the position 0, or a negative one.
is_placed <- function(features) {
  !is.na(features[["position"]]) & features[["position"]] > 0
}

has_positions <- function(fit) {
  any(is_placed(fit$features) & !is_inert(fit$features$type))
}

# The genes of an assay have positions too, but repeat each other at any distance.
has_variants <- function(fit) {
  has_positions(fit) && (is.null(fit$settings$assay) || !"continuous" %in% fit$features$type)
}

# The entries that are placed, in the order of the genome, as `ranks`; and for each, the `first` and
# `last` in that order that are within `window` base pairs on its chromosome.
genome_windows <- function(features, window) {
  placed <- which(is_placed(features))
  chromosome <- features$chromosome[placed]
  position <- as.double(features$position[placed])
  window <- min(window, max(position, 1))
  along <- position + match(chromosome, unique(chromosome)) * 3 * max(position, 1)
  by_place <- order(along)
  along <- along[by_place]
  list(
    ranks = placed[by_place],
    first = findInterval(along - window, along, left.open = TRUE) + 1L,
    last = findInterval(along + window, along)
  )
}

loci_settings <- function(threads, call) {
  c(engine_settings(thread_count(threads, call)), report = progress_reporter(TRUE, call))
}

# As find_redundant(), where only `features` within `window` of each other count.
find_loci <- function(table, features, cutoff, window, most, run) {
  categories <- table$discrete & count_labels(table$storage) > 2
  if (any(categories)) {
    abort_input(c(
      "Loci are found from counts of alleles, not from text: {some(table$names[categories])}.",
      i = "Give counts, or compare every pair of features with {.code window = Inf}."
    ), table$call)
  }
  genome <- genome_windows(features, window)
  storage <- subset_storage(table$storage, genome$ranks)
  loci <- cpp_clump(storage, genome, cutoff, run)
  own <- seq_along(table$names)
  lead <- replace(own, genome$ranks, genome$ranks[loci$lead])
  kept <- lead == own & cumsum(lead == own) <= most
  dropped <- kept[lead] & lead != own
  correlation <- replace(rep(NA_real_, length(own)), genome$ranks, loci$correlation)
  c(
    list(kept = kept),
    lapply(list(partner = lead, correlation = correlation), replace, !dropped, NA),
    lapply(locus_extents(lead, features$position, genome$ranks), replace, !kept, NA)
  )
}

# By lead. Of several values that are assigned to one place, the last stays.
locus_extents <- function(lead, position, in_order) {
  end_of <- function(order) replace(position[NA_integer_ * lead], lead[order], position[order])
  extents <- list(end_of(rev(in_order)), end_of(in_order), tabulate(lead, length(lead)))
  stats::setNames(extents, extent_columns)
}

# Less than `most` on a short stretch, or where positions give only the markers' order.
peak_radius <- function(features, most) {
  spans <- vapply(split(as.double(features$position), features$chromosome), range, c(0, 0))
  clamp(sum(diff(spans)) / 50, 1, most)
}

# The first `most` of some placed `features`, best first, with no better one within `radius` bases.
find_peaks <- function(features, radius, most) {
  count <- min(nrow(features), 1000)
  repeat {
    # Worse features have no say, so the best few often settle it.
    genome <- genome_windows(lapply(features[c("chromosome", "position")], `[`, 1:count), radius)
    ranks <- genome$ranks
    is_best <- function(at) ranks[at] == min(ranks[genome$first[at]:genome$last[at]])
    peaks <- sort(ranks[Filter(is_best, best_of_stretches(genome))])
    if (length(peaks) >= most || count == nrow(features)) {
      return(utils::head(peaks, most))
    }
    count <- min(nrow(features), 30 * count)
  }
}

# Cuts the genome into stretches whose variants are all near each other, and gives each one's best.
best_of_stretches <- function(genome) {
  best <- integer()
  start <- 1
  while (start <= length(genome$ranks)) {
    best[length(best) + 1] <- start - 1 + which.min(genome$ranks[start:genome$last[start]])
    start <- genome$last[start] + 1
  }
  best
}

describe_bases <- function(count) {
  units <- c(bp = 1, kb = 1e3, Mb = 1e6)
  unit <- units[max(1, findInterval(count, units))]
  paste(signif(count / unit, 3), names(unit))
}
