# Only R can call pgenlibr, and the engine's threads never call R. So the hard calls of the variants
# in use are copied to a temporary .bed file when they are first needed. A handle never refers to a
# copy, so it can be saved.

# This session's copies, under the path of their .pgen file.
bed_copies <- new.env(parent = emptyenv())

pgen_file <- function(path, samples, variants, call) {
  file <- genotype_file(path, "pgen", samples, variants)
  pgen <- local_pgen(file, call)
  stored <- pgenlibr::GetVariantCt(pgen)
  if (stored != variants) {
    abort_input(c(
      "{.file {path}} does not belong with its list of variants.",
      x = "It has {with_commas(stored)}, and the list has {with_commas(variants)}."
    ), call)
  }
  file
}

local_pgen <- function(file, call, frame = parent.frame()) {
  if (!rlang::is_installed("pgenlibr")) {
    abort_input(c(
      "Reading {.file {file$path}} needs the package {.pkg pgenlibr}.",
      i = "Run {.code install.packages(\"pgenlibr\")}, or convert it with PLINK 2's
           {.code --make-bed}."
    ), call)
  }
  pgen <- read_or_explain(
    pgenlibr::NewPgen(file$path, raw_sample_ct = file$stored_size), file$path, NULL, call
  )
  withr::defer(pgenlibr::ClosePgen(pgen), frame)
  pgen
}

# The same columns, from .bed files alone. Files without any of them are left out.
readable_storage <- function(storage, call) {
  files <- storage$files
  if (all(vapply(files, `[[`, "", "format") == "bed")) {
    return(storage)
  }
  before <- cumsum(c(0L, variant_counts(files)))
  places <- split(seq_along(storage$columns), findInterval(storage$columns - 1L, before))
  readable <- list()
  for (index in as.integer(names(places))) {
    at <- places[[as.character(index)]]
    file <- files[[index]]
    variants <- storage$columns[at] - before[index]
    if (file$format == "pgen") {
      file <- bed_copy(file, sort(unique(variants)), call)
      variants <- match(variants, file$held)
    }
    storage$columns[at] <- sum(variant_counts(readable)) + variants
    readable <- c(readable, list(file))
  }
  replace(storage, "files", list(readable))
}

# A .bed file that has `held` some variants of `pgen`: the `wanted` ones, or if `exact` is false,
# perhaps more.
bed_copy <- function(pgen, wanted, call, exact = FALSE) {
  version <- c("bytes", "modified")
  copies <- Filter(
    function(copy) identical(copy$pgen[version], pgen[version]) && is_unchanged(copy),
    bed_copies[[pgen$path]]
  )
  serves <- function(copy) if (exact) identical(wanted, copy$held) else all(wanted %in% copy$held)
  copy <- Find(serves, copies)
  if (is.null(copy)) {
    # So that many subsets never take more than twice the room of the whole.
    if (!exact && sum(variant_counts(copies)) + length(wanted) > pgen$variants) {
      wanted <- seq_len(pgen$variants)
    }
    copy <- write_bed_copy(pgen, wanted, call)
    bed_copies[[pgen$path]] <- c(copies, list(copy))
  }
  replace(copy, c("samples", "pgen"), list(pgen$samples, pgen))
}

write_bed_copy <- function(pgen, held, call) {
  path <- tempfile("multisurf-", tempdir(check = TRUE), ".bed")
  is_whole <- FALSE
  on.exit(if (!is_whole) unlink(path))
  bytes <- bed_bytes(pgen$stored_size, length(held))
  # A write that fails shows in the file's size.
  suppressWarnings(write_hard_calls(pgen, held, path, call))
  if (!identical(file.size(path), bytes)) {
    abort_input(c(
      "Can't copy the hard calls of {.file {pgen$path}} to {.file {tempdir()}}.",
      i = "They take {with_commas(bytes)} bytes. Free some space, or start R with another
           {.envvar TMPDIR}."
    ), call)
  }
  is_whole <- TRUE
  c(genotype_file(path, "bed", pgen$stored_size, length(held)), list(pgen = pgen, held = held))
}

write_hard_calls <- function(pgen, variants, path, call) {
  reader <- local_pgen(pgen, call)
  bed <- tryCatch(file(path, "wb"), error = function(error) NULL)
  if (is.null(bed)) {
    return()
  }
  withr::defer(close(bed))
  writeBin(bed_header, bed)
  for (block in in_blocks(variants, ceiling(5e5 / pgen$stored_size))) {
    counts <- read_or_explain(pgenlibr::ReadIntList(reader, block), pgen$path, NULL, call)
    writeBin(cpp_bed_bytes(counts), bed)
  }
}
