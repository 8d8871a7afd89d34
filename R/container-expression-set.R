# Biobase's ExpressionSet. Features are in rows.

#' @export
as_table.ExpressionSet <- function(x, options, call) { # nolint: object_name_linter.
  names <- union("exprs", Biobase::assayDataElementNames(x))
  assay <- choose_assay(options$assay %||% "exprs", names, call)
  new_table(
    Biobase::featureNames(x),
    as_storage(Biobase::assayDataElement(x, assay), transposed = TRUE, options$max_memory, call),
    Biobase::sampleNames(x),
    samples = Biobase::pData(x), assay = assay
  )
}

#' @export
take_columns.ExpressionSet <- take_assay_rows # nolint: object_name_linter.
