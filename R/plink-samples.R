# The samples of a fileset, from a .fam or .psam file.

fam_fields <- c("FID", "IID", "PAT", "MAT", "SEX", "PHENOTYPE")

read_samples <- function(path, call) {
  text <- read_fields(path, "^#[FI]ID\\b", c(fam_fields, "more"), nzchar, call)
  if (!text$has_header) {
    # PLINK ignores further fields. On some lines only, they may come from a space within an ID.
    is_long <- nzchar(text$fields$more)
    if (any(is_long) && !all(is_long)) {
      inform("Line {text$line[is_long][1]} of {.file {path}} has more fields than others have.")
    }
    text$fields <- text$fields[fam_fields]
  }
  check_complete(text, "a family, ID, father, mother, sex and phenotype", call)
  fields <- text$fields
  check_table_columns(fields, path, call)
  given <- function(name) fields[[name]] %||% rep("0", length(text$line))
  samples <- lapply(stats::setNames(nm = fam_fields), given)
  samples$SEX <- as_sex(samples$SEX)
  phenotypes <- setdiff(names(fields), c(fam_fields[1:5], "SID"))
  main <- c(intersect("PHENOTYPE", phenotypes), phenotypes, "PHENOTYPE")[1]
  samples$PHENOTYPE <- main_phenotype(given(main), text, call)
  others <- setdiff(phenotypes, "PHENOTYPE")
  list2DF(c(samples, convert_columns(fields[others], path, call)))
}

as_sex <- function(codes) {
  spellings <- c("1", "M", "MALE", "2", "F", "FEMALE")
  sexes <- c("male", "female")
  factor(rep(sexes, each = 3)[match(toupper(codes), spellings)], sexes)
}

# Words alone are PLINK 2's categories. Among numbers they are missing, as in PLINK 1.9.
main_phenotype <- function(cells, text, call) {
  cells <- blank_missing_text(replace(cells, toupper(cells) %in% c("NA", "NAN"), NA))
  values <- parse_numbers(cells)
  words <- !is.na(cells) & is.na(values)
  check_lines(
    text, words & grepl("^[-+]?[0-9]*,[0-9]+$", cells), "the phenotype has a decimal comma",
    "Write it with a point.", call
  )
  if (any(words) && all(values %in% c(0, -9, NA))) {
    return(factor(replace(cells, !words, NA)))
  }
  if (any(words)) {
    inform("The phenotypes {some(unique(cells[words]))} in {.file {text$path}} count as missing.")
  }
  as_status(replace(values, values %in% -9, NA), text$path)
}

as_status <- function(values, path) {
  if (!all(values %in% c(0:2, NA))) {
    return(values)
  }
  if (setequal(values[!is.na(values)], 0:1)) {
    inform(c(
      "The phenotypes in {.file {path}} are 0 and 1, which to PLINK mean missing and control.",
      i = "If they mean control and case, give them in {.arg phenotypes} or as {.arg y}."
    ))
  }
  factor(values, 1:2, c("control", "case"))
}
