# A handle's storage. Its `columns` number the variants of all its `files` end to end. A file has
#   path, format          "bed" or "pgen"
#   bytes, modified       when it was opened
#   variants, stored_size how many variants and samples it holds
#   samples               those of them that are in use
# The engine reads only .bed files: see plink-pgen.R.

genotype_file <- function(path, format, samples, variants) {
  info <- file.info(path, extra_cols = FALSE)
  list(
    path = enc2native(path), format = format, bytes = info$size, modified = as.double(info$mtime),
    variants = variants, stored_size = samples, samples = seq_len(samples)
  )
}

plink_storage <- function(files) {
  new_storage("bed", length(files[[1]]$samples), sum(variant_counts(files)), files = files)
}

variant_counts <- function(files) {
  vapply(files, `[[`, 0L, "variants")
}

file_paths <- function(files) {
  vapply(files, `[[`, "", "path")
}

subset_stored_samples <- function(storage, rows) {
  storage$files <- lapply(storage$files, function(file) {
    replace(file, "samples", list(file$samples[rows]))
  })
  storage$size <- length(rows)
  storage
}

join_storages <- function(storages) {
  files <- lapply(storages, `[[`, "files")
  before <- cumsum(c(0L, vapply(files, function(some) sum(variant_counts(some)), 0L)))
  joined <- plink_storage(do.call(c, files))
  joined$columns <- unlist(Map(`+`, lapply(storages, `[[`, "columns"), before[seq_along(files)]))
  joined
}

is_unchanged <- function(file) {
  now <- file.info(file$path, extra_cols = FALSE)
  isTRUE(now$size == file$bytes && as.double(now$mtime) == file$modified)
}

check_files_unchanged <- function(files, call) {
  changed <- file_paths(files)[!vapply(files, is_unchanged, NA)]
  if (length(changed) > 0) {
    abort_input(c(
      "{.file {changed[1]}} was moved or changed after it was opened.",
      i = "Call {.fn open_plink} again."
    ), call)
  }
}

# A worker may have its own copy at the same path, and so another time of change.
check_worker_has <- function(file) {
  if (!identical(file.size(file$path), file$bytes) || file.access(file$path, 4) != 0) {
    abort_input(c(
      "Every worker must be able to read {.file {file$path}}.",
      x = "This one finds no such file, or one of another size."
    ), NULL)
  }
}

# The storage of PLINK files as a worker, which may be on another machine, can read it.
storage_on_worker <- function(storage) {
  storage$files <- lapply(storage$files, function(file) {
    if (is.null(file$pgen)) {
      check_worker_has(file)
    } else if (!is_unchanged(file)) {
      check_worker_has(file$pgen)
      file <- bed_copy(file$pgen, file$held, NULL, exact = TRUE)
    }
    file
  })
  storage
}
