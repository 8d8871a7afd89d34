# edgeR's DGEList and limma's EList. Features are in rows.

# nolint start: object_name_linter.

#' @export
as_table.DGEList <- function(x, options, call) {
  if (is.null(options$assay)) inform("Using the counts as log2 counts per million.")
  assay <- choose_assay(options$assay %||% "logcpm", c("logcpm", "counts"), call)
  copied <- if (assay == "logcpm") 8 * length(x$counts) else 0
  check_room_to_copy(copied, "Taking log counts per million", options$max_memory, call)
  values <- if (assay == "logcpm") log_cpm(x) else x$counts
  new_table(
    rownames(x$counts), c(matrix_storage(values, transposed = TRUE), copied = copied),
    colnames(x$counts),
    samples = x$samples, assay = assay, outcome = if (length(unique(x$samples$group)) > 1) "group"
  )
}

#' @export
as_table.EList <- function(x, options, call) {
  if (is.null(options$assay)) inform("Using the log expression values `E`, without any weights.")
  new_table(
    rownames(x$E), as_storage(x$E, transposed = TRUE, options$max_memory, call), colnames(x$E),
    samples = x$targets, assay = choose_assay(options$assay, "E", call)
  )
}

#' @export
as_table.EListRaw <- function(x, options, call) {
  abort_input(c(
    "An {.cls EListRaw} holds raw intensities.",
    i = "Normalise it first, for example with {.fn limma::normalizeBetweenArrays}."
  ), call)
}

#' @export
column_names.DGEList <- function(data, call) {
  rownames(data$counts) %||% cpp_default_names(nrow(data$counts))
}

#' @export
column_names.EList <- function(data, call) {
  rownames(data$E) %||% cpp_default_names(nrow(data$E))
}

# edgeR keeps the library sizes, so the genes that are left keep their values.
#' @export
take_columns.DGEList <- take_assay_rows

#' @export
take_columns.EList <- take_assay_rows

# nolint end

log_cpm <- function(x) {
  values <- edgeR::cpm(x, log = TRUE)
  # Rounding makes a gene without reads vary with library size, and scaling would blow that up.
  values[rowSums(x$counts) == 0, ] <- min(values)
  values
}
