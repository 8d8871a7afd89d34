#' Open PLINK files
#'
#' Makes a light handle on one or more PLINK filesets, to be used as `x` wherever data is taken. The
#' genotypes stay on disk, and scoring reads them a variant at a time, so they may be larger than
#' memory. Fits carry each variant's `chromosome`, `position`, `a1` and `a2`, and its `maf` and
#' `missing_rate` among the samples that were scored. They plot as a Manhattan plot.
#' `vignette("plink", "multisurf")` goes through an analysis.
#'
#' @section Filesets:
#' A fileset is a .bed, .bim and .fam file, or a .pgen, .pvar and .psam file. Several filesets, such
#' as one for each chromosome, make one genome; so does `cbind()` of handles. They must have the
#' same samples in the same order. For a VCF, BCF, BGEN or .ped file, the error gives the command
#' that converts it.
#'
#' As in PLINK, variants with a negative position are left out. A variant whose ID is `.` is named
#' `chromosome:position:a2:a1`. On X, a male counts as 0 or 2 alleles, also in `maf`. A file that
#' changes after it was opened is an error.
#'
#' A .pgen file needs the package pgenlibr, and must have no multi-allelic variant. Its `a1` is ALT.
#' Only hard calls are read, and a dosage without one is missing. When the variants are first used,
#' they are copied to [tempdir()], at a byte for four calls. A saved handle, or a worker on another
#' machine, makes its own copy.
#'
#' @section Phenotypes:
#' The outcome is `PHENOTYPE`, the .fam file's sixth column or the .psam file's first phenotype,
#' unless `y` or a formula names another column of `x$samples`. As in PLINK, -9 is missing; if the
#' only other values are 0, 1 and 2, then 1 is a control, 2 a case and 0 missing too.
#'
#' `phenotypes` adds columns to `x$samples`, and replaces those of the same name. Its rows are
#' matched by `IID`, and by `FID` too if it has that column. -9 is missing in its numbers. A 0
#' beside 1 and 2 is kept, and is missing only when the column is named as the outcome; to keep it
#' there too, give the values as `y`. A file or table given as `covariates` is matched and read in
#' the same way.
#'
#' A file is UTF-8 text, which may be gzipped, with a line for each sample:
#'
#' * Fields are separated by white space, tabs, commas or semicolons.
#' * The header is the line with `IID`, and lines above it are skipped. Without one, the columns are
#'   `FID`, `IID`, and then `PHENO1`, `PHENO2`, ... (or `COVAR1`, ...).
#' * An empty field, `-9`, `NA`, `NaN` and `NONE` are missing. Among numbers, so are `na`, `N/A`,
#'   `#N/A`, `NULL` and `.`.
#' * Numbers may have decimal commas, and marks between thousands. A column such as `1,234` follows
#'   the other columns, and is an error if they do not settle it.
#' * `SEX` as 1 and 2, or M and F, becomes male and female.
#'
#' @param prefix A character vector: each fileset's path, with or without the extension of one of
#'   its files. Without it, a .bed file is preferred to a .pgen file.
#' @param samples,i The samples to use, in this order: a character vector of IIDs, a vector of
#'   positions, or a logical vector with a value for each. By default all.
#' @param variants,j The variants to use, by ID or in the same other ways.
#' @param phenotypes A data frame, a character vector of paths, or a list of either.
#' @param x A `plink_files` handle.
#' @param ... For `cbind()`, `plink_files` handles. Otherwise not used.
#' @param drop Not used.
#' @return A `plink_files` handle, which has `dim()`, `dimnames()` and `x[i, j]` as a matrix of
#'   samples by variants does. `x$samples` is a data frame of `FID`, `IID`, `PAT`, `MAT`, `SEX`,
#'   `PHENOTYPE` and the other phenotypes; `x$variants` one of `id`, `chromosome`, `position`, `a1`
#'   and `a2`. `as.matrix()` reads the counts of the A1 allele into an integer matrix.
#' @examples
#' # Eight samples and three variants
#' prefix <- tempfile()
#' writeLines(paste("fam", 1:8, 0, 0, 1, rep(1:2, each = 4)), paste0(prefix, ".fam"))
#' writeLines(paste(1, paste0("rs", 1:3), 0, 1:3 * 1000, "A", "G"), paste0(prefix, ".bim"))
#' writeBin(as.raw(c(108, 27, 1, 255, 10, 179, 226, 47, 184)), paste0(prefix, ".bed"))
#'
#' study <- open_plink(prefix)
#' study
#' as.matrix(study[1:4, ])
#' multisurf(study)
#'
#' weights <- data.frame(IID = 8:1, weight = c(81.5, 77, 90, 68, 59, 62, 70, 55))
#' multisurf(weight ~ ., open_plink(prefix, phenotypes = weights))
#' unlink(paste0(prefix, c(".bed", ".bim", ".fam")))
#' @export
open_plink <- function(prefix, samples = NULL, variants = NULL, phenotypes = NULL) {
  call <- rlang::current_env()
  files <- join_plink(open_filesets(find_filesets(prefix, call), call), call)
  fam <- files$samples
  excluded <- files$variants$position < 0
  if (any(excluded)) {
    inform(paste(
      "As in PLINK, left out {sum(excluded)} variant{?s} with a negative position:",
      "{some(files$variants$id[excluded])}."
    ))
    files <- subset_plink(files, NULL, !excluded, call)
  }
  files <- subset_plink(files, samples, variants, call)
  if (!is.null(phenotypes)) {
    added <- matched_columns(phenotypes, files$samples, fam, "phenotypes", call)
    files$samples[names(added)] <- added
  }
  files
}

new_plink_files <- function(samples, variants, storage) {
  structure(list(samples = samples, variants = variants, storage = storage), class = "plink_files")
}

# A genome's lists of samples are mostly copies, which are read, and remarked on, only once.
open_filesets <- function(filesets, call) {
  lists <- vapply(filesets, `[[`, "", "samples")
  sums <- suppressWarnings(tools::md5sum(lists))
  samples <- lapply(lists[!duplicated(sums)], read_samples, call)[match(sums, unique(sums))]
  Map(function(paths, samples) {
    is_pgen <- endsWith(paths[["genotypes"]], ".pgen")
    variants <- read_variants(paths[["variants"]], is_pgen, call)
    check_file <- if (is_pgen) pgen_file else bed_file
    file <- check_file(paths[["genotypes"]], nrow(samples), nrow(variants), call)
    new_plink_files(samples, variants, plink_storage(list(file)))
  }, filesets, samples)
}
