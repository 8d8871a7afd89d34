# Tables of phenotypes or covariates, matched by ID to the samples of PLINK files.

# The columns of all the `tables`, in the order of `samples`. `fam` has all the files' samples, of
# which those are in use. `arg` is "phenotypes" or "covariates".
matched_columns <- function(tables, samples, fam, arg, call) {
  if (is.data.frame(tables)) tables <- list(tables)
  is_table <- function(table) is.data.frame(table) || rlang::is_string(table)
  are_tables <- rlang::is_vector(tables) && all(vapply(tables, is_table, NA))
  check_arg(are_tables, arg, "a data frame, paths of files, or a list of those", call)
  stem <- c(phenotypes = "PHENO", covariates = "COVAR")[[arg]]
  matched <- list()
  for (table in tables) {
    source <- if (is.data.frame(table)) arg else table
    first <- 1 + sum(grepl(paste0("^", stem, "[0-9]+$"), names(matched)))
    if (!is.data.frame(table)) table <- read_sample_table(table, fam$IID, stem, first, call)
    added <- match_table(table, samples, fam, source, call)
    matched <- merge_columns(matched, added, source, call)
  }
  matched
}

# `table` is a data frame, or a file's columns of text. `source` names it in messages.
match_table <- function(table, samples, fam, source, call) {
  columns <- as.list(table)
  names(columns) <- standard_id_names(names(columns))
  columns <- columns[nzchar(names(columns))]
  keys <- intersect(c("FID", "IID"), names(columns))
  offered <- sample_keys(columns[keys])
  stored <- sample_keys(fam[keys])
  is_sample <- offered %in% stored
  if (!any(is_sample) && !is.null(attr(table, "first_line"))) {
    abort_input(c(
      "{.file {source}} needs a column named {.field IID}.",
      x = "Its first line is {some(attr(table, 'first_line'))}.",
      i = "Without a header, each line must start with the family and the ID of a sample."
    ), call)
  }
  check_table_columns(columns, source, call)
  rows <- match_samples(sample_keys(samples[keys]), offered, stored, keys, source, call)
  columns <- columns[setdiff(names(columns), keys)]
  columns <- if (is.data.frame(table)) {
    blank_minus_nine(columns)
  } else {
    # A line that is no sample's, such as one of units or totals, must not turn a column into text.
    convert_columns(lapply(columns, replace, !is_sample, NA), source, call)
  }
  lapply(columns, `[`, rows)
}

# PLINK 2 starts its header with "#".
standard_id_names <- function(names) {
  is_id <- grepl("^#?[FI]ID$", names, ignore.case = TRUE)
  replace(names, is_id, toupper(sub("#", "", names[is_id], fixed = TRUE)))
}

check_table_columns <- function(columns, source, call) {
  names <- names(columns)
  if (!"IID" %in% names) {
    abort_input(c(
      "{.file {source}} needs a column named {.field IID}.",
      x = "Its columns are {some(names)}."
    ), call)
  }
  if (anyDuplicated(names)) {
    abort_input("{.file {source}} has several columns {some(names[duplicated(names)])}.", call)
  }
  unusable <- names[vapply(lapply(columns, simplify_column), is.null, NA)]
  if (length(unusable) > 0) {
    abort_input("The column {some(unusable)} of {.file {source}} must be a plain vector.", call)
  }
}

# For each of the `wanted` samples, its place among those `offered`, or NA. The files have `stored`.
match_samples <- function(wanted, offered, stored, keys, source, call) {
  repeated <- intersect(wanted, offered[duplicated(offered)])
  if (length(repeated) > 0) {
    abort_input("{.file {source}} has more than one row for {some(repeated)}.", call)
  }
  shared <- intersect(intersect(wanted, offered), stored[duplicated(stored)])
  if (length(shared) > 0) {
    abort_input(c(
      "Several samples of the PLINK files have the {keys} {some(shared)}.",
      i = if (length(keys) == 1) "Add a column {.field FID} to {.file {source}}."
    ), call)
  }
  rows <- match(wanted, offered)
  absent <- wanted[is.na(rows)]
  if (length(absent) == length(wanted)) {
    abort_input(c(
      "No row of {.file {source}} matches a sample by {keys}.",
      x = if (length(offered) > 0) "It has {some(offered)}." else "It has no rows.",
      x = "The PLINK files have {some(wanted)}."
    ), call)
  }
  if (length(absent) > 0) {
    inform("{.file {source}} has no row for {length(absent)} sample{?s}: {some(absent)}.")
  }
  rows
}

# IDs in a .fam file have no spaces. as.character() would write the ID 100000 as 1e+05.
sample_keys <- function(ids) {
  as_text <- function(id) {
    if (is.double(id) && !is.object(id)) sprintf("%.16g", id) else trimws(as.character(id))
  }
  do.call(paste, unname(lapply(ids, as_text)))
}

# Two lists of columns for the same samples, as one. Those of one name fill each other's gaps.
merge_columns <- function(columns, added, source, call) {
  for (name in intersect(names(columns), names(added))) {
    old <- columns[[name]]
    new <- added[[name]]
    if (identical(old, new) || all(is.na(old))) next
    alike <- identical(levels(old), levels(new)) && is.numeric(old) == is.numeric(new)
    if (!all(is.na(new)) && (!alike || any(old != new, na.rm = TRUE))) {
      abort_input(c(
        "{.file {source}} has other values of {some(name)} than came before it.",
        i = "Make them agree, or rename or remove one of the two columns."
      ), call)
    }
    gaps <- is.na(old) & !is.na(new)
    added[[name]] <- if (any(gaps)) replace(old, gaps, new[gaps]) else old
  }
  replace(columns, names(added), added)
}
