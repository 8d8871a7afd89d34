#' Drop features that repeat a better one
#'
#' Relief scores each of a group of correlated features highly, so the top of a ranking may hold
#' one signal many times. This goes down the ranking and drops each feature that is correlated with
#' a better one that was kept. [top_features()] and [select_features()] then pass over it. After
#' [relief_test()], a lower `q_value` counts before a higher score, so that a finding is dropped
#' only for another finding, at any false discovery rate. For a few features that predict well
#' together, see [select_panel()].
#'
#' Numbers, genotype codes and ordered factors are compared by their absolute Pearson correlation.
#' Where categories take part, the measure is the root of the share of the worse feature's variance
#' that the better one explains: the correlation ratio for a number, and Cramer's V for two factors
#' with equally many levels. A pair is compared on the rows that have both, and only if those are at
#' least half of the rows that have the worse one.
#'
#' Without a window, time grows with the rows and with the square of the features kept: on more
#' than some thousands of them, set `n`.
#'
#' @section Loci:
#' With a `window`, variants are compared only with those near them, as by PLINK's `--clump`, and
#' each that is kept leads a locus. Time then grows with the variants, times those in a window. A
#' variant without a position is a locus of its own. PLINK estimates its r-squared from haplotypes,
#' so it may settle a pair near the cutoff the other way. Its defaults are `window = 250000` and
#' `cutoff = sqrt(0.5)`, which split a strong peak into more loci.
#'
#' @param fit A [relief_fit].
#' @param data The data that was scored, or other samples of the same features.
#' @param cutoff A number in (0, 1]: the least correlation that makes a feature redundant. By
#'   default 0.9; or with a window `sqrt(0.2)`, which is an r-squared of 0.2.
#' @param n A whole number: keep at most this many features. Those further down are never selected.
#' @param window A number: how many base pairs a variant may be from its lead. `Inf` compares all
#'   features, on any chromosome. By default 2e6 for variants with positions, as from
#'   [open_plink()], and otherwise `Inf`.
#' @param threads A whole number of threads for finding loci, as in [relief_score()].
#' @return The fit, with three more columns in `as.data.frame()`: `kept`; `redundant_with`, the name
#'   of the best kept feature that a dropped one repeats; and their `correlation`. With a window, a
#'   lead also has its locus's span, `locus_start` to `locus_end`, and its number of `members`,
#'   itself included. Scores, ranks and p-values stay as they were.
#' @family functions that lead to findings
#' @examples
#' fit <- multisurf(mpg ~ ., mtcars)
#' pruned <- prune_redundant(fit, mtcars, cutoff = 0.85)
#' pruned
#' top_features(pruned, 3)
#' @export
prune_redundant <- function(fit, data, cutoff = NULL, n = NULL, window = NULL, threads = NULL) {
  call <- rlang::current_env()
  check_fit(fit)
  check_data_given(data)
  window <- window %||% if (has_variants(fit)) usual_window else Inf
  if (is.finite(check_positive(window)) && !has_positions(fit)) {
    abort_input("{.arg window} needs positions, such as {.fn open_plink} provides.")
  }
  cutoff <- check_share(cutoff %||% if (is.finite(window)) usual_linkage else 0.9, "cutoff")
  most <- check_limit(n %||% Inf, min = 1, arg = "n")
  run <- loci_settings(threads, call)
  places <- findings_first(fit)
  table <- ranked_features(fit, places, data, rlang::caller_env(), call)
  # Rounding error must not keep a copy of a feature at a cutoff of 1.
  least <- cutoff - 1e-9
  found <- if (is.finite(window)) {
    features <- lapply(fit$features[c("chromosome", "position")], `[`, places)
    with_engine_errors(list(call = call), find_loci(table, features, least, window, most, run))
  } else {
    find_redundant(table, least, most, run$report)
  }
  record_pruning(fit, places, found, list(cutoff = cutoff, window = window[is.finite(window)]))
}

# The usable features' places, in the order in which they may be kept. Untested ones come last.
findings_first <- function(fit) {
  places <- best_first(fit)
  places <- places[!is_inert(fit$features$type[places])]
  if (is.null(fit$features$q_value)) places else places[order(fit$features$q_value[places])]
}

record_pruning <- function(fit, places, found, settings) {
  columns <- lapply(found, `[`, match(seq_along(fit$scores), places))
  fit$features$kept <- columns$kept %in% TRUE
  fit$features$redundant_with <- names(fit$scores)[places[columns$partner]]
  for (name in c("correlation", extent_columns)) fit$features[[name]] <- columns[[name]]
  fit$pruning <- Filter(length, settings)
  fit
}

describe_pruning <- function(fit) {
  window <- fit$pruning$window
  paste0(
    sprintf(
      "%s kept, and %s dropped for a correlation of %s or more with a better one",
      with_commas(sum(fit$features$kept)), with_commas(sum(!is.na(fit$features$correlation))),
      signif(fit$pruning$cutoff, 3)
    ),
    if (!is.null(window)) paste(" within", describe_bases(window))
  )
}

# A readable table of the fit's features at `places`. Computed terms are evaluated in `env`.
ranked_features <- function(fit, places, data, env, call) {
  table <- as_table(data, list(assay = fit$settings$assay), call)
  if (table$storage$size < 3) {
    abort_input("{.arg data} must have at least three rows.", call)
  }
  computed <- is.na(fit$features$column[places])
  positions <- rep(NA_integer_, length(places))
  positions[!computed] <- locate_features(fit, places[!computed], table, call)
  table <- if (any(computed)) {
    labels <- names(fit$scores)[places[computed]]
    terms <- Map(label_to_term, labels, fit$inputs[labels], USE.NAMES = FALSE)
    add_computed(table, positions, terms, env, call)$table
  } else {
    keep_columns(table, positions)
  }
  table <- declare_features(table, TRUE, call)
  table$discrete <- fit$features$type[places] == "discrete"
  table$call <- call
  table
}

# The features are best first. `partner` is the kept one that each dropped one repeats.
find_redundant <- function(table, cutoff, most, report) {
  count <- length(table$names)
  found <- list(
    kept = logical(count), partner = rep(NA_integer_, count), correlation = rep(NA_real_, count)
  )
  size <- max(16, min(512, 2e6 %/% table$storage$size))
  for (block in in_blocks(seq_len(count), size)) {
    own <- feature_basis(table, block)
    for (better in in_blocks(which(found$kept), size)) {
      strength <- association(feature_basis(table, better), own)
      found <- match_earlier(found, strength, better, block, cutoff)
      report((block[1]^2 + 2 * size * better[1]) / (count + size)^2)
    }
    found <- match_within(found, association(own, own), block, cutoff, most)
    if (sum(found$kept) >= most) break
  }
  found
}

# `strength` has a row for each of `better`, and a column for each of `block`.
match_earlier <- function(found, strength, better, block, cutoff) {
  pairs <- which(strength >= cutoff, arr.ind = TRUE)
  pairs <- pairs[!duplicated(pairs[, 2]) & is.na(found$partner[block[pairs[, 2]]]), , drop = FALSE]
  found$partner[block[pairs[, 2]]] <- better[pairs[, 1]]
  found$correlation[block[pairs[, 2]]] <- strength[pairs]
  found
}

match_within <- function(found, strength, block, cutoff, most) {
  room <- most - sum(found$kept)
  for (at in which(is.na(found$partner[block]))) {
    first <- which(found$kept[block] & strength[, at] >= cutoff)[1]
    found$partner[block[at]] <- block[first]
    found$correlation[block[at]] <- strength[first, at]
    found$kept[block[at]] <- is.na(first)
    room <- room - is.na(first)
    if (room == 0) {
      # The result must not depend on where blocks end.
      found$partner[block[-seq_len(at)]] <- found$correlation[block[-seq_len(at)]] <- NA
      break
    }
  }
  found
}
