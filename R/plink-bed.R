# A .bed file has a header, then each variant's calls at four to a byte.
bed_header <- as.raw(c(0x6c, 0x1b, 0x01))

bed_bytes <- function(samples, variants) {
  length(bed_header) + ceiling(samples / 4) * variants
}

bed_file <- function(path, samples, variants, call) {
  file <- genotype_file(path, "bed", samples, variants)
  header <- read_or_explain(readBin(path, "raw", length(bed_header)), path, NULL, call)
  if (identical(header, replace(bed_header, 3, as.raw(0)))) {
    abort_input(c(
      "{.file {path}} is in the old sample-major order.",
      i = "Rewrite it with PLINK's {.code --make-bed}."
    ), call)
  }
  if (!identical(header, bed_header)) {
    abort_input(c(
      "{.file {path}} does not start as a PLINK 1 .bed file does.",
      i = "If it is compressed, unpack it. Convert other formats with PLINK's {.code --make-bed}."
    ), call)
  }
  expected <- bed_bytes(samples, variants)
  if (file$bytes != expected) {
    abort_input(c(
      "{.file {path}} is cut short, or does not belong with its .bim and .fam files.",
      x = "It has {with_commas(file$bytes)} bytes.",
      x = "{samples} sample{?s} and {variants} variant{?s} take {with_commas(expected)}.",
      i = "Those files have no header line, and the .bed file's samples and variants in its order."
    ), call)
  }
  check_last_samples(path, samples, variants, call)
  file
}

# A .fam file with up to three lines too few or too many can imply the right size. The padding of
# each variant's last byte shows it: that is constant, and usually reads as two A1 alleles.
check_last_samples <- function(path, samples, variants, call) {
  probes <- min(variants, 200, max(20, 2e6 %/% samples))
  padded <- plink_storage(list(genotype_file(path, "bed", 4 * ceiling(samples / 4), variants)))
  probed <- subset_storage(padded, round(seq(1, variants, length.out = probes)))
  calls_of <- function(rows) {
    calls <- cpp_read(subset_stored_samples(probed, rows))
    replace(calls, is.na(calls), -1)
  }
  last <- calls_of(samples:padded$size)
  padding <- last[-1, , drop = FALSE]
  if (any(padding != padding[, 1])) {
    abort_input(c(
      "{.file {path}} has genotypes for more than the {samples} sample{?s} of its .fam file.",
      i = "The .fam file has lost lines, or belongs to another fileset."
    ), call)
  }
  chance <- function() prod(colMeans(calls_of(seq_len(samples)) == 2))
  if (samples %% 4 != 1 && all(last[1, ] == 2) && chance() < 1e-9) {
    cli::cli_warn(c(
      "The last sample of {.file {path}} has two A1 alleles at all {probes} variants checked.",
      i = "So does the padding of a .bed file. Does the .fam file have a line too many?"
    ), class = "multisurf_warning")
  }
}
