# Measures the installed package at genome scale, on two threads, on Linux.
#
#   Rscript bench/genome.R [turf] [file] [biobank] [--quick]
#
# Run it from the package's folder on an idle machine. It takes a few minutes, and 625 MB of
# temporary files. No argument means every section. Each section replaces its own rows of
# vignettes/genome.csv, from which the vignettes work out their costs. --quick gives `turf` and
# `file` a tenth of the variants, and saves nothing.

library(multisurf)
options(multisurf.threads = 2, width = 160)
for (name in c("timing", "data", "report")) source(file.path("bench", paste0(name, ".R")))

arguments <- commandArgs(trailingOnly = TRUE)
scale <- if ("--quick" %in% arguments) 0.1 else 1
rate_unit <- "billion pair-features a core-second"

# The clock's time is what a user waits. The processor's is what a cluster bills, and other work on
# the machine changes it less.
both_times <- function(time) {
  c(clock = time[["elapsed"]], processor = time[["user.self"]] + time[["sys.self"]])
}

# The best of three turns: a row for each kind of time, and a column for each job.
best_times <- function(...) {
  turn <- function() vapply(list(...), function(job) both_times(system.time(job())), c(0, 0))
  pmin(turn(), turn(), turn())
}

# Random genotypes as PLINK files. A pool of variants is written again and again, each time with
# its bytes, and so its samples, in a new order.
write_random_plink <- function(prefix, n, p, missing = 0, pool_size = 1000) {
  pool <- vapply(runif(pool_size, 0.01, 0.5), function(frequency) {
    counts <- dbinom(2:0, 2, frequency) * (1 - missing)
    call <- append(counts, missing, after = 1)
    as.raw(sample.int(256, n / 4, TRUE, call %o% call %o% call %o% call) - 1)
  }, raw(n / 4))
  bed <- file(paste0(prefix, ".bed"), "wb")
  on.exit(close(bed))
  writeBin(as.raw(c(108, 27, 1)), bed)
  for (copy in seq_len(p / pool_size)) writeBin(c(pool[sample.int(n / 4), ]), bed)
  writeLines(paste("f", seq_len(n), 0, 0, 0, as.integer(two_classes(n))), paste0(prefix, ".fam"))
  writeLines(paste(1, paste0("v", seq_len(p)), 0, seq_len(p), "A", "G"), paste0(prefix, ".bim"))
}

local_random_plink <- function(..., frame = parent.frame()) {
  prefix <- file.path(withr::local_tempdir(.local_envir = frame), "random")
  write_random_plink(prefix, ...)
  prefix
}

# The time from open_plink() to the fit, and the peak memory of a fresh process that does only that.
cost_of_files <- function(prefix, ...) {
  callr::r(args = list(prefix, ...), function(prefix, ...) {
    score <- multisurf::multisurf
    time <- system.time(score(multisurf::open_plink(prefix), ..., threads = 2, progress = FALSE))
    peak <- grep("VmHWM", readLines("/proc/self/status"), value = TRUE)
    list(time = time, bytes = 1024 * as.numeric(gsub("\\D", "", peak)))
  })
}

bench_turf <- function(n = 1600, p = 100000 * scale) {
  data <- simulate_relief_data(rows = n, features = p)
  times <- best_times(
    function() suppressMessages(multisurf(data, "y", star = TRUE, progress = FALSE)),
    function() suppressMessages(turf(data, "y", "multisurf_star", progress = FALSE))
  )
  result(
    "data frame", c(n, p), "turf, multisurf_star", paste("times one pass, by", rownames(times)),
    value = times[, 2] / times[, 1], at_most = 5, seconds = times[, 2],
    baseline_seconds = times[, 1]
  )
}

rate_result <- function(data, n, p, work, times, targets = n) {
  seconds <- times[["processor"]]
  result(data, c(n, p), work, rate_unit, targets * n * p / seconds / 1e9, seconds = seconds)
}

# What files are compared with: the same kind of genotypes as a matrix, without gaps.
matrix_shape <- c(n = 5000, p = 20000)

matrix_times <- function() {
  files <- open_plink(local_random_plink(matrix_shape[["n"]], matrix_shape[["p"]]))
  best_times(fit_job(as.matrix(files) + 0, files$samples$PHENOTYPE))[, 1]
}

share_result <- function(n, p, work, times, baseline, at_least, targets = n) {
  result(
    ".bed", c(n, p), work, paste("share of the matrix's rate, by", names(times)),
    value = targets * n * p / times / (matrix_shape[["n"]] * prod(matrix_shape) / baseline),
    at_least = at_least, seconds = times, baseline_seconds = baseline
  )
}

bench_file <- function(n = 5000, p = 500000 * scale) {
  prefix <- local_random_plink(n, p)
  before <- matrix_times()
  cost <- cost_of_files(prefix)
  times <- both_times(cost$time)
  baseline <- pmin(before, matrix_times())
  rbind(
    rate_result(".bed", n, p, "all targets", times),
    rate_result("matrix", matrix_shape[["n"]], matrix_shape[["p"]], "all targets", baseline),
    share_result(n, p, "all targets", times, baseline, at_least = 0.9),
    result(".bed", c(n, p), "all targets", "MB in all", cost$bytes / 1e6, at_most = 2000)
  )
}

# As in a biobank, neither the distances nor the packed genotypes fit in `max_memory`, so each block
# of targets reads the file again.
bench_biobank <- function(n = 20000, p = 42000, targets = 1000, max_memory = 4e8) {
  baseline <- matrix_times()
  for_each_row(list(missing = c(0, 0.01)), function(missing) {
    prefix <- local_random_plink(n, p, missing)
    chosen <- sample.int(n, targets)
    turn <- function() {
      both_times(cost_of_files(prefix, targets = chosen, max_memory = max_memory)$time)
    }
    times <- pmin(turn(), turn(), turn())
    work <- sprintf("%d targets, %g%% missing", targets, 100 * missing)
    rbind(
      rate_result(".bed", n, p, work, times, targets),
      share_result(n, p, work, times, baseline, at_least = 0.6, targets)
    )
  })
}

known <- c("turf", "file", "biobank")
sections <- setdiff(arguments, "--quick")
for (section in match.arg(if (length(sections)) sections else known, known, several.ok = TRUE)) {
  set.seed(1)
  results <- match.fun(paste0("bench_", section))()
  print_results(results, section)
  if (scale == 1) save_results(results, section, "vignettes/genome.csv")
}
