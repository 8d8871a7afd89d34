# The variants of a fileset, from a .bim or .pvar file.

read_variants <- function(path, is_pgen, call) {
  bim_fields <- c("CHROM", "ID", "CM", "POS", "ALT", "REF")
  is_wanted <- function(name) name %in% bim_fields
  text <- read_fields(path, "^#CHROM\\b", bim_fields, is_wanted, call, numbers = "POS")
  absent <- setdiff(bim_fields, c("CM", names(text$fields)))
  if (length(absent) > 0) {
    abort_input("The header of {.file {path}} has no {some(absent)}.", call)
  }
  if (!text$has_header && !any(nzchar(text$fields$REF))) {
    text$fields <- stats::setNames(text$fields[1:5], setdiff(bim_fields, "CM"))
  }
  check_complete(text, "a chromosome, ID, cM (which all may lack), position and two alleles", call)
  fields <- text$fields
  if (is_pgen) {
    hint <- "Leave such variants out with PLINK 2's {.code --max-alleles 2 --make-pgen}."
    is_multi_allelic <- grepl(",", fields$ALT, fixed = TRUE)
    check_lines(text, is_multi_allelic, "the variant is multi-allelic", hint, call)
  }
  variants <- list2DF(list(
    id = fields$ID, chromosome = fields$CHROM, position = variant_positions(text, call),
    a1 = as.character(fields$ALT), a2 = fields$REF
  ))
  # As PLINK 2's --set-missing-var-ids @:#:$r:$a does.
  unnamed <- which(variants$id == ".")
  parts <- lapply(variants[c("chromosome", "position", "a2", "a1")], `[`, unnamed)
  variants$id[unnamed] <- do.call(paste, c(parts, sep = ":"))
  variants
}

variant_positions <- function(text, call) {
  positions <- suppressWarnings(as.numeric(text$fields$POS))
  check_lines(
    text, is.na(positions) | abs(positions) > .Machine$integer.max,
    "the position is not a number of base pairs",
    "Write 0 for an unknown position. A .bim file has no header line.", call
  )
  whole <- as.integer(positions)
  if (any(whole != positions)) {
    inform("As in PLINK, the positions in {.file {text$path}} lose their decimals.")
  }
  whole
}
