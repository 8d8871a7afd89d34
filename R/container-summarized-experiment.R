# Bioconductor's SummarizedExperiment, and the classes built on it. Features are in rows.

#' @export
as_table.SummarizedExperiment <- function(x, options, call) { # nolint
  names <- SummarizedExperiment::assayNames(x) %||%
    character(length(SummarizedExperiment::assays(x, withDimnames = FALSE)))
  assay <- choose_assay(options$assay, names, call)
  # Setting the dimnames would copy the values.
  values <- SummarizedExperiment::assay(x, assay, withDimnames = FALSE)
  new_table(
    rownames(x), as_storage(values, transposed = TRUE, options$max_memory, call), colnames(x),
    samples = sample_variables(SummarizedExperiment::colData(x)), assay = assay,
    annotation = genomic_positions(SummarizedExperiment::rowRanges(x))
  )
}

#' @export
as_table.SingleCellExperiment <- function(x, options, call) { # nolint
  if (is.null(options$assay) && "logcounts" %in% SummarizedExperiment::assayNames(x)) {
    inform("Using the assay \"logcounts\". Choose another with `assay`.")
    options$assay <- "logcounts"
  }
  as_table.SummarizedExperiment(x, options, call)
}

#' @export
column_names.SummarizedExperiment <- assay_row_names # nolint

#' @export
take_columns.SummarizedExperiment <- take_assay_rows # nolint

sample_variables <- function(frame) {
  variables <- lapply(seq_len(ncol(frame)), function(column) {
    if (inherits(frame[[column]], "Rle")) S4Vectors::decode(frame[[column]]) else frame[[column]]
  })
  structure(variables, names = names(frame), row.names = seq_len(nrow(frame)), class = "data.frame")
}

# For the Manhattan plot, if each feature has one range.
genomic_positions <- function(ranges) {
  if (inherits(ranges, "GRanges")) {
    chromosome <- as.character(GenomicRanges::seqnames(ranges))
    list2DF(list(chromosome = chromosome, position = GenomicRanges::start(ranges)))
  }
}
