# What can be done with a handle from open_plink().

subset_plink <- function(files, samples, variants, call) {
  if (!is.null(samples)) {
    rows <- pick_entries(samples, files$samples$IID, "samples", call)
    files$samples <- list2DF(lapply(files$samples, `[`, rows))
    files$storage <- subset_stored_samples(files$storage, rows)
  }
  if (!is.null(variants)) {
    columns <- pick_entries(variants, files$variants$id, "variants", call)
    files$variants <- list2DF(lapply(files$variants, `[`, columns))
    files$storage <- subset_storage(files$storage, columns)
  }
  files
}

# The positions that IDs, positions or flags stand for.
pick_entries <- function(wanted, ids, what, call) {
  if (is.character(wanted) || is.factor(wanted)) {
    return(match_ids(as.character(wanted), ids, what, call))
  }
  places <- seq_along(ids)
  are_flags <- is.logical(wanted) && length(wanted) == length(ids) && !anyNA(wanted)
  are_places <- is.numeric(wanted) && (all(wanted %in% places) || all(-wanted %in% places))
  if (!are_flags && !are_places) {
    abort_input(c(
      "Choose {what} by ID, by position up to {length(ids)}, or by a flag for each, without NA.",
      i = if (is.numeric(wanted)) "Give IDs that are numbers as text."
    ), call)
  }
  places[wanted]
}

match_ids <- function(wanted, ids, what, call) {
  positions <- match(wanted, ids)
  if (anyNA(positions)) {
    abort_input("The files have no {what} with the ID {some(wanted[is.na(positions)])}.", call)
  }
  shared <- intersect(wanted, ids[duplicated(ids)])
  if (length(shared) > 0) {
    abort_input("Several {what} have the ID {some(shared)}. Choose them by position.", call)
  }
  positions
}

#' @export
as_table.plink_files <- function(x, options, call) { # nolint: object_name_linter.
  check_plink_shape(x, call)
  check_files_unchanged(x$storage$files, call)
  new_table(
    x$variants$id, readable_storage(x$storage, call), rownames(x),
    samples = x$samples, outcome = "PHENOTYPE", plink_files = x$storage$files,
    annotation = x$variants[c("chromosome", "position", "a1", "a2")]
  )
}

#' @export
column_names.plink_files <- function(data, call) { # nolint: object_name_linter.
  check_plink_shape(data, call)
  data$variants$id
}

check_plink_shape <- function(files, call) {
  if (length(files$storage$files) == 0) {
    abort_input("This handle is from an older multisurf. Call {.fn open_plink} again.", call)
  }
  if (nrow(files$samples) != nrow(files) || nrow(files$variants) != ncol(files)) {
    abort_input(c(
      "The handle's {.field samples} or {.field variants} have lost or gained rows.",
      i = "Take subsets with {.code x[i, j]}."
    ), call)
  }
}

#' @rdname open_plink
#' @export
`[.plink_files` <- function(x, i, j, ..., drop = FALSE) {
  if (nargs() - (!missing(drop)) != 3) {
    abort_input("Give samples and variants, as in {.code x[i, ]} or {.code x[, j]}.")
  }
  subset_plink(x, if (!missing(i)) i, if (!missing(j)) j, rlang::current_env())
}

#' @rdname open_plink
#' @export
as.matrix.plink_files <- function(x, ...) {
  counts <- cpp_read(as_table(x, list(), rlang::current_env())$storage)
  storage.mode(counts) <- "integer"
  dimnames(counts) <- dimnames(x)
  counts
}

#' @export
dim.plink_files <- function(x) {
  c(x$storage$size, length(x$storage$columns))
}

#' @export
dimnames.plink_files <- function(x) {
  ids <- x$samples$IID
  list(if (anyDuplicated(ids)) paste(x$samples$FID, ids, sep = "_") else ids, x$variants$id)
}

#' @export
print.plink_files <- function(x, ...) {
  spread <- cli::pluralize("on {length(unique(x$variants$chromosome))} chromosome{?s}")
  paths <- encodeString(unique(file_paths(x$storage$files)))
  more <- if (length(paths) > 1) paste(" and", length(paths) - 1, "more")
  values <- x$samples$PHENOTYPE
  counts <- if (is.factor(values)) c(table(values)) else c(measured = sum(!is.na(values)))
  counts <- c(counts, missing = sum(is.na(values)))
  writeLines(c(
    paste0("PLINK files: ", paths[1], more),
    paste("Samples:    ", with_commas(nrow(x))),
    paste("Variants:   ", with_commas(ncol(x)), spread),
    paste("Phenotype:  ", toString(paste(with_commas(counts), names(counts))[counts > 0])),
    paste("Columns:    ", toString(encodeString(names(x$samples)), width = 200))
  ))
  invisible(x)
}
