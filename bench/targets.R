# The speed targets.

# Times as fast as the yardstick, by kernel. `multisurf` is the default fit on complete data, and
# the other columns are further work on data of the same shape.
speed_targets <- function() {
  targets <- read.table(header = TRUE, text = "
    kernel  type          n      p  multisurf  any  missing  any_missing  mixed  portable
    avx512  genotypes  1600     20         15   NA       NA           NA     NA        NA
    avx512  genotypes  1600   1000         25   NA       NA           NA     NA        NA
    avx512  genotypes  1600  10000        120   30       60           10      4         5
    avx512  genotypes  5000   2000         80   NA       NA           NA     NA        NA
    avx512  continuous  200  20000        3.5   NA       NA           NA     NA        NA
    avx512  continuous 1000   5000          6    4        3            2    1.5        NA
    avx512  continuous 1600   1000        3.5   NA       NA           NA     NA        NA
    avx512  continuous 5000    100        3.5   NA       NA           NA     NA        NA
    other   genotypes  1600     20         10   NA       NA           NA     NA        NA
    other   genotypes  1600   1000         15   NA       NA           NA     NA        NA
    other   genotypes  1600  10000         70   20       40            6      4         5
    other   genotypes  5000   2000         40   NA       NA           NA     NA        NA
    other   continuous  200  20000        3.5   NA       NA           NA     NA        NA
    other   continuous 1000   5000          6    4        3            2    1.5        NA
    other   continuous 1600   1000        3.5   NA       NA           NA     NA        NA
    other   continuous 5000    100          3   NA       NA           NA     NA        NA
  ")
  targets[targets$kernel == if (kernel_name() == "avx512") "avx512" else "other", -1]
}

bench_targets <- function() {
  rbind(
    for_each_row(speed_targets(), measure_shape),
    for_each_row(speed_targets()[c("type", "n", "p")], measure_formula),
    for_each_row(list(type = c("genotypes", "continuous")), measure_small_fit),
    for_each_row(list(
      type = c("genotypes", "continuous", "continuous"),
      n = c(16000, 3000, 24000), p = c(8000, 8000, 50)
    ), measure_threads),
    for_each_row(list(type = c("genotypes", "continuous"), p = c(5000, 1000)), measure_growth)
  )
}

measure_shape <- function(type, n, p, ...) {
  target <- list(...)
  x <- make_features(type, n, p)
  outcomes <- make_outcomes(n)
  y <- outcomes[["two classes"]]
  plain <- list(entry("multisurf", function() multisurf(x, y), target$multisurf))
  results <- against_yardstick(plain, x, y, type, seconds = 4)
  if (is.na(target$any)) {
    return(results)
  }
  gappy <- with_gaps(x, 0.05)
  mixed <- make_features("mixed", n, p)
  entries <- c(
    method_entries(x, outcomes, target = target$any),
    adjusted_entries(x, y, target$any),
    method_entries(gappy, outcomes[-2], "5% missing", target$any_missing),
    list(
      entry("multisurf, 5% missing", fit_job(gappy, y), target$missing),
      entry("multisurf, half of each type", fit_job(mixed, y), target$mixed),
      entry("multisurf, portable kernel", fit_job(x, y, kernel = "portable"), target$portable)
    )
  )
  rbind(results, against_yardstick(entries, x, y, type, seconds = 30))
}

adjusted_entries <- function(x, y, target) {
  n <- nrow(x)
  time <- survival::Surv(rexp(n), runif(n) < 0.7)
  covariates <- data.frame(age = rnorm(n), sex = rbinom(n, 1, 0.5), site = gl(4, 1, n))
  list(
    entry("multisurf, survival", fit_job(x, time), target),
    entry("multisurf, weights", fit_job(x, y, weights = runif(n)), target),
    entry("multisurf, three covariates", fit_job(x, y, covariates = covariates), target)
  )
}

measure_formula <- function(type, n, p) {
  x <- make_features(type, n, p)
  y <- two_classes(n)
  data <- data.frame(x, y)
  times <- race(list(function() multisurf(x, y), function() multisurf(y ~ ., data)))
  result(type, c(n, p), "formula on a data frame", "times the matrix call, less 1 ms",
    value = max(0, times[2] - 0.001) / times[1], at_most = 1.3,
    seconds = times[2], baseline_seconds = times[1]
  )
}

measure_small_fit <- function(type) {
  x <- make_features(type, 200, 20)
  y <- two_classes(200)
  time <- race(list(function() multisurf(x, y)))
  result(type, dim(x), "small fit", "milliseconds", 1000 * time, at_most = 3, seconds = time)
}

measure_threads <- function(type, n, p) {
  x <- make_features(type, n, p)
  y <- two_classes(n)
  times <- race(list(fit_job(x, y, threads = 1), fit_job(x, y, threads = 2)))
  result(type, c(n, p), "two threads", "times as fast as one thread",
    value = times[1] / times[2], at_least = 1.8, seconds = times[2], baseline_seconds = times[1]
  )
}

measure_growth <- function(type, p, n = 500) {
  job <- function(n, p) fit_job(make_features(type, n, p), two_classes(n))
  times <- race(list(job(n, p), job(10 * n, p), job(n, 10 * p)))
  result(type, c(n, p), c("ten times the rows", "ten times the features"), "times as long",
    value = times[-1] / times[1], at_most = c(100, 10),
    seconds = times[-1], baseline_seconds = times[1]
  )
}
