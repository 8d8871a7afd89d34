# A checkpoint is a folder with one small file for each data set. The file is named after all that
# decides the data, and holds a record: the count of `features`, the `causal` names, and `ranks`.

# Returns the seed to use: a run without one takes over the seed of the run it resumes.
open_checkpoint <- function(checkpoint, seed, call = rlang::caller_env()) {
  check_arg(rlang::is_string(checkpoint), "checkpoint", "the path of a folder", call)
  dir.create(checkpoint, showWarnings = FALSE, recursive = TRUE)
  if (!dir.exists(checkpoint) || file.access(checkpoint, 2) != 0) {
    abort_input("{.arg checkpoint} is not a writable folder: {.file {checkpoint}}.", call)
  }
  file <- file.path(checkpoint, "benchmark-seed.rds")
  seed <- seed %||% read_saved(file) %||% draw_seed()
  write_whole(serialize(seed, NULL), file, call)
  seed
}

record_file <- function(task, checkpoint) {
  identity <- list(
    task$seed, task$recipe, deparse(task$generator), task$causal,
    if (!is.null(task$file)) unname(tools::md5sum(task$file))
  )
  file.path(checkpoint, paste0(rlang::hash(deparse(identity, control = "digits17")), ".rds"))
}

# A file that is absent or damaged only means that its work is done again.
read_saved <- function(file) {
  if (file.exists(file)) tryCatch(readRDS(file), error = function(error) NULL)
}
