# What the cells of a phenotype or covariate column mean.

# Each becomes numbers, sexes or text. type.convert() would read a column of "F" as FALSE.
convert_columns <- function(columns, path, call) {
  columns <- lapply(columns, blank_missing_text)
  numbers <- read_numbers(columns, path, call)
  is_text <- vapply(numbers, is.null, NA)
  numbers[is_text] <- lapply(columns[is_text], function(cells) replace(cells, cells == "-9", NA))
  if ("SEX" %in% names(columns) && are_sex_codes(columns[["SEX"]])) {
    numbers[["SEX"]] <- as_sex(columns[["SEX"]])
  }
  blank_minus_nine(numbers)
}

# Each column's numbers, or NULL. One that reads two ways, as 1,234 does, follows the others.
read_numbers <- function(columns, path, call) {
  with_point <- lapply(columns, spelt_numbers, decimal = ".", thousands = ",")
  with_comma <- lapply(columns, spelt_numbers, decimal = ",", thousands = ".")
  point_fits <- !vapply(with_point, is.null, NA)
  comma_fits <- !vapply(with_comma, is.null, NA)
  either <- point_fits & comma_fits & !as.logical(Map(identical, with_point, with_comma))
  by_comma <- comma_fits & !point_fits
  has_points <- any(point_fits & !comma_fits)
  if (any(by_comma) && !has_points) {
    by_comma <- by_comma | either
  } else if (any(by_comma) || !has_points) {
    commas <- Filter(length, lapply(columns[either], grep, pattern = ",", value = TRUE))
    if (length(commas) > 0) {
      abort_input(c(
        "The commas in {some(names(commas)[1])} of {.file {path}} may mark decimals or thousands.",
        x = "It has {some(commas[[1]])}.",
        i = "Save it with decimal points and no other marks. Or read it yourself, and give the data
             frame."
      ), call)
    }
  }
  if (any(by_comma)) inform("Read decimal commas in {some(names(columns)[by_comma])}.")
  replace(with_point, by_comma, with_comma[by_comma])
}

# The numbers, if every cell is missing or spells one with these marks; otherwise NULL.
spelt_numbers <- function(cells, decimal, thousands) {
  # Most columns that fail do so at once.
  if (length(cells) > 50 && is.null(spelt_numbers(cells[1:50], decimal, thousands))) {
    return(NULL)
  }
  distinct <- unique(cells)
  numbers <- parse_numbers(distinct)
  # To parse_numbers() a point is a decimal mark.
  marked <- which(is.na(numbers) | (thousands == "." & grepl(".", distinct, fixed = TRUE)))
  text <- distinct[marked]
  # These are words like any other in a column of text.
  text[toupper(text) %in% c("NA", "NAN", "N/A", "#N/A", "NULL", ".")] <- NA
  mark <- paste0("[", thousands, " '\u00a0\u202f]")
  grouped <- grep(paste0("^[-+]?[1-9][0-9]{0,2}(", mark, "[0-9]{3})+($|[", decimal, "])"), text)
  text[grouped] <- gsub(mark, "", text[grouped])
  numbers[marked] <- parse_numbers(chartr(paste0(decimal, thousands), ".,", text))
  if (identical(is.na(numbers[marked]), is.na(text))) numbers[match(cells, distinct)]
}

blank_missing_text <- function(cells) {
  replace(cells, cells %in% c("", "NA", "NONE", "NaN", "nan", "NAN"), NA)
}

# To PLINK 0 is unknown, but beside 1 alone it is the other sex.
are_sex_codes <- function(cells) {
  codes <- unique(cells[!is.na(cells) & cells != "-9"])
  !anyNA(as_sex(setdiff(codes, "0"))) && !setequal(codes, 0:1)
}

blank_minus_nine <- function(columns) {
  codes <- lapply(columns, function(values) if (is.numeric(values)) which(values == -9))
  changed <- lengths(codes) > 0
  if (any(changed)) {
    inform("As in PLINK, -9 is missing in {some(names(columns)[changed])}.")
  }
  columns[changed] <- Map(replace, columns[changed], codes[changed], NA)
  columns
}
