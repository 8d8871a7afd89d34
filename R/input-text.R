# Text and factor columns, as codes with levels: integers, or bytes in which 0 is missing. Wide
# tables repeat a few levels many times, so each distinct level is examined once.

# Text without the spaces around it, which some readers keep and others drop; NA if none is left.
# Working on bytes leaves text in any encoding as it is, valid or not.
trim_text <- function(text) {
  padded <- grep("^[ \t\r\n]|[ \t\r\n]$", text, perl = TRUE, useBytes = TRUE)
  if (length(padded) > 0) {
    trimmed <- gsub("^[ \t\r\n]+|[ \t\r\n]+$", "", text[padded], useBytes = TRUE)
    Encoding(trimmed) <- Encoding(text[padded])
    text[padded] <- trimmed
  }
  text[!nzchar(text)] <- NA
  text
}

# The number that text spells, or NA.
parse_numbers <- function(text) {
  plain <- grepl("^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$", text, useBytes = TRUE)
  replace(rep(NA_real_, length(text)), plain, as.numeric(text[plain]))
}

# A factor with neither blank nor unused levels.
clean_factor <- function(values) {
  values <- factor(values)
  trimmed <- trim_text(levels(values))
  if (!identical(trimmed, levels(values))) levels(values) <- trimmed
  values
}

# The levels of all the columns, end to end:
#   distinct  their trimmed texts
#   id        each level's place among those; NA for a blank level, or the repeat of an earlier one
#   column    the column that it belongs to
#   code      the code that its rows should have
index_levels <- function(columns, levels = cpp_gather_levels(columns)) {
  trimmed <- trim_text(levels$spellings)
  distinct <- unique(trimmed[!is.na(trimmed)])
  id <- match(trimmed, distinct)[levels$ids]
  column <- rep(seq_along(columns), levels$counts)
  code <- own_code <- sequence(levels$counts)
  if (length(distinct) < length(trimmed)) {
    key <- column * as.double(length(distinct)) + id
    code <- own_code[match(key, key, incomparables = NA)]
    id[which(code != own_code)] <- NA
  }
  list(distinct = distinct, id = id, column = column, code = code)
}

recode <- function(column, code) {
  recoded <- if (is.raw(column)) cpp_recode_bytes(column, code) else code[column]
  `attr<-`(recoded, "levels", attr(column, "levels"))
}

# The levels that occur in some of the columns, once they are merged, with their numbers of rows.
count_levels <- function(columns, index, which_columns) {
  count <- unlist(lapply(unname(columns[which_columns]), count_codes))
  places <- which(index$column %in% which_columns)[count > 0]
  list(id = index$id[places], column = index$column[places], count = count[count > 0])
}

count_codes <- function(codes) {
  tabulate(as.integer(codes), length(attr(codes, "levels")))
}
