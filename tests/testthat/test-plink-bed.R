test_that("calls follow the format's bit order", {
  prefix <- local_plink(random_genotypes(6, 1))
  # From the low bits up: 00, 01, 10, 11, then 11, 00.
  writeBin(as.raw(c(0x6c, 0x1b, 0x01, 0xe4, 0x03)), paste0(prefix, ".bed"))
  expect_equal(c(as.matrix(open_plink(prefix))), c(2, NA, 1, 0, 0, 2))
})

test_that("a cut, foreign or sample-major file is refused", {
  set.seed(1)
  counts <- random_genotypes(10, 40)
  edited <- function(edit) {
    prefix <- local_plink(counts)
    edit_bytes(paste0(prefix, ".bed"), edit)
    open_plink(prefix)
  }
  expect_refusal(edited(function(bytes) bytes[-50]), "cut short.*122 bytes.*take 123")
  expect_refusal(edited(function(bytes) c(bytes, bytes[4])), "does not belong")
  expect_refusal(edited(function(bytes) replace(bytes, 3, as.raw(0))), "sample-major")
  expect_refusal(edited(function(bytes) charToRaw("chr1\t10\t20\n")), "does not start as")
  expect_refusal(edited(function(bytes) raw()), "does not start as")
})

test_that("a .fam file with a line too few or too many is noticed, though the size fits", {
  set.seed(2)
  counts <- random_genotypes(11, 40)
  prefix <- local_plink(counts)
  edit_lines(paste0(prefix, ".fam"), function(lines) lines[-3])
  expect_refusal(open_plink(prefix), "more than the 10 samples")
  edit_lines(paste0(prefix, ".fam"), function(lines) c(lines, "f a 0 0 1 1", "f b 0 0 1 1"))
  expect_warning(open_plink(prefix), "last sample", class = "multisurf_warning")
})

test_that("padding may be any constant", {
  set.seed(3)
  counts <- random_genotypes(4, 40)
  counts[4, ] <- NA
  prefix <- local_plink(counts)
  edit_lines(paste0(prefix, ".fam"), function(lines) lines[-4])
  expect_identical(as.matrix(open_plink(prefix)), counts[-4, ])
})

test_that("a file that changes after it is opened is refused", {
  set.seed(4)
  prefix <- local_plink(random_genotypes(10, 4))
  files <- open_plink(prefix)
  Sys.setFileTime(paste0(prefix, ".bed"), Sys.time() - 100)
  expect_refusal(multisurf(files), "moved or changed")
  unlink(paste0(prefix, ".bed"))
  expect_refusal(as.matrix(files), "moved or changed")
})

test_that("a file that changes during a run is refused", {
  set.seed(6)
  counts <- random_genotypes(40, 30)
  for (put in list(file.rename, function(from, to) file.copy(from, to, overwrite = TRUE))) {
    prefix <- local_plink(counts)
    Sys.setFileTime(paste0(prefix, ".bed"), Sys.time() - 100)
    files <- open_plink(prefix)
    table <- as_table(files, list(), NULL)
    # As continuous features they are not kept, but read again for each pass.
    engine <- local_test_engine(files, NULL, "multisurf", list(discrete = FALSE))
    put(paste0(local_plink(counts[40:1, ]), ".bed"), paste0(prefix, ".bed"))
    expect_refusal(score_pass(engine), "study.bed.*moved or changed")
    expect_refusal(feature_annotation(table, 1, 0, 40, NULL), "moved or changed")
  }
})

test_that("rows are read in any order, in long runs or short ones, and with repeats", {
  set.seed(7)
  for (n in c(127, 128, 129, 700)) {
    counts <- random_genotypes(n, 3, missing = 0.1)
    files <- open_plink(local_plink(counts))
    by_class <- lapply(c(1:3, 20), function(classes) order(sample(classes, n, TRUE)))
    others <- list(n:1, 65:n, c(1:n, 1:n), sort(sample(n, 70)), sample(n, 2 * n, TRUE), c(64, 1:n))
    for (rows in c(by_class, others)) {
      expect_identical(unname(as.matrix(files[rows, ])), unname(counts[rows, ]))
    }
  }
})

test_that("each kernel set reads rows by class, with whole words or without", {
  set.seed(8)
  counts <- random_genotypes(700, 5, missing = 0.1)
  files <- open_plink(local_plink(counts))
  y <- factor(sample(3, 700, TRUE, c(20, 2, 1)))
  for (kernel in available_kernels()) {
    rlang::local_options(multisurf.kernel = kernel)
    expect_identical(multisurf(files, y)$scores, multisurf(counts, y)$scores)
  }
})

test_that("variants are read in any order across the reader's blocks", {
  set.seed(5)
  counts <- random_genotypes(1001, 400, missing = 0.05)
  files <- open_plink(local_plink(counts))
  for (columns in list(1:400, 400:1, seq(1, 400, 3), seq(2, 400, 140), sample(400))) {
    expect_identical(as.matrix(files[, columns]), counts[, columns])
  }
})
