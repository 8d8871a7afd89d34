# Turns a data frame's columns into what the engine reads: numbers, logical values and codes.
# Plain numbers and clean factors are left where they are.

# The columns, and what each is declared to be. Those at the positions `exempt` are categories,
# whatever they hold. Those that are `named` were asked for, so none of them is taken for an ID.
prepare_columns <- function(columns, names, exempt, call, named = names, max_memory = NULL) {
  kinds <- cpp_column_kinds(columns)
  # Text takes a byte a value, unless it has hundreds of levels, and about 600 for a few levels and
  # their index. Other classes become doubles.
  copied <- sum(600 + lengths(columns[kinds$text]), 8 * lengths(columns[kinds$other]))
  check_room_to_copy(copied, "Converting the columns that are not plain numbers", max_memory, call)
  declared <- rep("numeric", length(columns))
  other <- kinds$other
  if (length(other) > 0) {
    simplified <- simplify_columns(columns[other], names[other], call)
    declared[other[vapply(columns[other], inherits, NA, time_classes)]] <- "ordered"
    columns[other] <- simplified
    kinds <- cpp_column_kinds(columns)
  }
  coded <- c(kinds$text, kinds$factor, kinds$ordered)
  if (length(coded) > 0) {
    coded <- sort(coded)
    columns[coded] <- code_categories(
      columns[coded], names[coded], coded %in% kinds$text, coded %in% c(exempt, kinds$ordered),
      named, call
    )
    columns[kinds$ordered] <- lapply(columns[kinds$ordered], drop_unused_codes)
  }
  declared[c(kinds$logical, coded)] <- "discrete"
  declared[kinds$ordered] <- "ordered"
  row_numbers <- identical(declared[1], "numeric") && !names[1] %in% named &&
    has_row_numbers(columns, names)
  if (row_numbers) declared[1] <- "discrete"
  list(
    columns = columns, declared = declared, unordered = c(kinds$text, kinds$factor),
    row_numbers = row_numbers, copied = copied
  )
}

# Times are never genotype codes, however few their values.
time_classes <- c("Date", "POSIXt", "difftime", "Timespan")

drop_unused_codes <- function(codes) {
  used <- count_codes(codes) > 0
  if (all(used)) codes else cumsum(used)[codes]
}

code_categories <- function(columns, names, is_text, exempt, named, call) {
  columns[is_text] <- cpp_text_to_codes(columns[is_text])
  levels <- cpp_gather_levels(columns)
  if (cpp_are_plain_levels(levels$spellings, most_labels)) {
    return(columns)
  }
  index <- index_levels(columns, levels)
  # Blank text becomes missing, and two spellings of the same text become one level.
  unclean <- unique(index$column[is.na(index$id)])
  kept <- index$column %in% unclean
  columns[unclean] <- Map(recode, columns[unclean], split(index$code[kept], index$column[kept]))
  way_out <- "If these really are categories, name the column in {.arg discrete}."
  check_misread_text(columns, index, names, !exempt, is_text, way_out, call, named)
  columns
}

# write.csv() and pandas save row numbers in a first column without a name, and each reader makes
# one up. They are IDs: as a measurement they would come first whenever the rows are sorted by
# outcome.
has_row_numbers <- function(columns, names) {
  made_up <- c("X", "...1", "V1", "Unnamed: 0", "Unnamed..0")
  if (length(names) < 2 || !names[1] %in% made_up || identical(names[1:2], c("V1", "V2"))) {
    return(FALSE)
  }
  numbers <- columns[[1]]
  in_order <- !is.unsorted(numbers, strictly = TRUE) && all(numbers == round(numbers))
  isTRUE(in_order) || all(seq_along(numbers) %in% numbers)
}

simplify_columns <- function(columns, names, call) {
  simplified <- lapply(columns, simplify_column)
  unusable <- vapply(simplified, is.null, NA)
  if (any(unusable)) {
    abort_input(c(
      "Can't use {some(names[unusable])} as {cli::qty(sum(unusable))}{?a feature/features}.",
      x = "Features must be numbers, factors, text, logical values or dates,
           not {.cls {unique(vapply(columns[unusable], describe_class, ''))}}.",
      i = "Convert such columns, or leave them out, as in {.code y ~ . - column}."
    ), call)
  }
  simplified
}

describe_class <- function(column) {
  c(setdiff(class(column), "AsIs"), typeof(column))[1]
}
