# edgeR's DGEList and limma's EList. Features are in rows.

#' @export
as_table.DGEList <- function(x, options, call) { # nolint: object_name_linter.
  if (is.null(options$assay)) inform("Using the counts as log2 counts per million.")
  assay <- choose_assay(options$assay %||% "logcpm", c("logcpm", "counts"), call)
  copied <- if (assay == "logcpm") 8 * length(x$counts) else 0
  check_room_to_copy(copied, "Taking log counts per million", options$max_memory, call)
  values <- x$counts
  if (assay == "logcpm") {
    values <- edgeR::cpm(x, log = TRUE)
    # Rounding makes a gene without reads vary with library size, and scaling would blow that up.
    values[rowSums(x$counts) == 0, ] <- min(values)
  }
  new_table(
    rownames(x$counts), c(matrix_storage(values, transposed = TRUE), copied = copied),
    colnames(x$counts),
    samples = x$samples, assay = assay, outcome = if (length(unique(x$samples$group)) > 1) "group"
  )
}

#' @export
as_table.EList <- function(x, options, call) { # nolint: object_name_linter.
  if (is.null(options$assay)) inform("Using the log expression values `E`, without any weights.")
  new_table(
    rownames(x$E), as_storage(x$E, transposed = TRUE, options$max_memory, call), colnames(x$E),
    samples = x$targets, assay = choose_assay(options$assay, "E", call)
  )
}

#' @export
as_table.EListRaw <- function(x, options, call) { # nolint: object_name_linter.
  abort_input(c(
    "An {.cls EListRaw} holds raw intensities.",
    i = "Normalise it first, for example with {.fn limma::normalizeBetweenArrays}."
  ), call)
}

#' @export
column_names.DGEList <- assay_row_names # nolint: object_name_linter.

#' @export
column_names.EList <- assay_row_names # nolint: object_name_linter.

# edgeR keeps the library sizes, so the genes that are left keep their values.
#' @export
take_columns.DGEList <- take_assay_rows # nolint: object_name_linter.

#' @export
take_columns.EList <- take_assay_rows # nolint: object_name_linter.
