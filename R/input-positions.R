# The features' places in a genome, for data that does not bring them.

position_headers <- list(
  id = c("id", "snp", "feature"), chromosome = c("chromosome", "chrom", "#chrom", "chr"),
  position = c("position", "pos", "bp")
)

with_positions <- function(table, positions, call) {
  columns <- position_columns(positions, call)
  # A subset of a data frame keeps its row numbers, which are not names.
  ids <- columns$id %||% if (is.character(attr(positions, "row.names"))) rownames(positions)
  rows <- position_rows(ids, nrow(positions), table, call)
  annotation <- as.list(table$annotation)
  annotation$chromosome <- as.character(columns$chromosome)[rows]
  annotation$position <- columns$position[rows]
  table$annotation <- list2DF(annotation)
  table
}

position_columns <- function(positions, call) {
  columns <- lapply(position_headers, function(headers) {
    at <- if (is.data.frame(positions)) stats::na.omit(match(headers, tolower(names(positions))))
    if (length(at) > 0) simplify_column(positions[[at[1]]])
  })
  expected <- "a data frame with a {.field chromosome} and a numeric {.field position}"
  is_valid <- !is.null(columns$chromosome) && is.numeric(columns$position)
  check_arg(is_valid, "positions", expected, call)
  if (any(columns$position < 0 | is.infinite(columns$position), na.rm = TRUE)) {
    abort_input("{.arg positions} can't be negative or infinite.", call)
  }
  columns
}

# By name where both sides have names, and otherwise in order. A feature may have no position.
position_rows <- function(ids, count, table, call) {
  names <- table$names
  if (is.null(ids) || cpp_are_default_names(names) || identical(as.character(ids), names)) {
    if (count != length(names)) {
      abort_input(c(
        "{.arg positions} has {count} row{?s}, but there {?is/are} {length(names)} feature{?s}.",
        i = "Give a row for each, or their names in a column {.field id}."
      ), call)
    }
    return(seq_len(count))
  }
  repeated <- intersect(ids[duplicated(ids)], names)
  if (length(repeated) > 0) {
    abort_input("{.arg positions} has more than one row for {some(repeated)}.", call)
  }
  rows <- match(names, ids)
  if (all(is.na(rows))) {
    abort_input("{.arg positions} names {some(ids)}, but the features are {some(names)}.", call)
  }
  if (anyNA(rows)) inform("`positions` has no row for {some(names[is.na(rows)])}.")
  rows
}
