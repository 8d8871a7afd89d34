# What an analysis does differently on PLINK files. `table` is from as_table(), of any container.

is_plink_table <- function(table) {
  !is.null(table[["plink_files"]])
}

# The outcome `y`, without PLINK's code for an unknown status if it is the samples' column `name`.
plink_outcome <- function(y, name, table) {
  is_column <- is_plink_table(table) && name %in% names(table$samples) && !name %in% table$names
  if (!is_column || !is.numeric(y) || is.object(y) || !setequal(y[!is.na(y)], 0:2)) {
    return(y)
  }
  inform(c(
    "As in PLINK, 0 beside 1 and 2 is missing in the outcome {some(name)}.",
    i = "To keep those samples, give its values as {.arg y}."
  ))
  replace(y, y %in% 0, NA)
}

# Files, or a table with IDs, as a data frame in the samples' order. Other forms stay as given.
match_covariates <- function(covariates, table, call) {
  if (!is_plink_table(table)) {
    return(covariates)
  }
  ids <- table$samples[c("FID", "IID")]
  matched <- function(tables) matched_columns(tables, ids, unique(ids), "covariates", call)
  if (is.data.frame(covariates) && "IID" %in% standard_id_names(names(covariates))) {
    return(list2DF(matched(covariates), nrow(ids)))
  }
  is_path <- are_paths(covariates, table)
  if (!any(is_path)) {
    return(covariates)
  }
  names <- covariates[!is_path]
  absent <- setdiff(names, names(table$samples))
  if (length(absent) > 0) {
    abort_input("{some(absent)} in {.arg covariates} is no file, and no phenotype.", call)
  }
  from_files <- matched(covariates[is_path])
  list2DF(merge_columns(as.list(table$samples[names]), from_files, "covariates", call), nrow(ids))
}

# A column's name comes first. The values of a batch, which repeat, are never paths.
are_paths <- function(covariates, table) {
  if (!is.character(covariates) || anyNA(covariates) || anyDuplicated(covariates)) {
    return(FALSE)
  }
  like_path <- is_file(covariates) | grepl("[/\\\\]|[.](txt|[ct]sv|cov|eigenvec|gz)$", covariates)
  like_path & !covariates %in% c(names(table$samples), table$names)
}

# Every sample's sex, if the variants include X or Y and `rows` has both sexes; otherwise NULL.
# An unknown sex is a level of its own, so that adjusting for it drops no row.
sex_to_adjust_for <- function(table, rows = seq_len(table$storage$size)) {
  codes <- bare_chromosome(unique(table$annotation$chromosome))
  numbers <- parse_numbers(codes)
  # PLINK 1 writes a human X and Y as 23 and 24. Its numbers end at 26, so higher ones show a
  # species in which those are autosomes.
  is_x_or_y <- codes %in% c("X", "Y", "0X", "0Y") | (numbers %in% 23:24 & !any(numbers %in% 27:99))
  sex <- as.character(table$samples[["SEX"]])
  has_both <- length(setdiff(sex[rows], NA)) > 1
  if (any(is_x_or_y) && has_both) factor(replace(sex, is.na(sex), "unknown"))
}

# The table's annotation. PLINK files add what the engine saw of each variant in its `rows` rows:
# the `means` of the allele counts, and the numbers of `gaps`.
feature_annotation <- function(table, means, gaps, rows, call) {
  if (!is_plink_table(table)) {
    return(table$annotation)
  }
  # A reader notices a change only while it reads, and workers open their own.
  check_files_unchanged(table$plink_files, call)
  observed <- list(maf = pmin(means, 2 - means) / 2, missing_rate = gaps / rows)
  is_computed <- is.na(table$annotation$a1)
  c(table$annotation, lapply(observed, replace, is_computed, NA))
}
