skip_if_not_installed("future")

local_workers <- function(frame = parent.frame()) {
  before <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(before), frame)
}

expect_same_on_workers <- function(fit, label, ...) {
  list(...)
  set.seed(1)
  here <- fit(...)
  set.seed(1)
  spread <- fit(..., engine = "future")
  expect_scores(spread$scores, here$scores, label, 1e-12)
  expect_equal(spread, here)
}

test_that("two workers give the scores of one machine", {
  local_workers()
  set.seed(1)
  x <- data.frame(matrix(rnorm(90 * 6), 90), random_genotypes(90, 20, missing = 0.05))
  classes <- sample(rep(c("a", "b", "c"), c(45, 30, 15)))
  for (method in c("multisurf", "swrf_star", "relieff")) {
    expect_same_on_workers(relief_score, method, x, classes, method)
  }
  expect_same_on_workers(rrelieff, "RReliefF", x, rnorm(90))
  expect_same_on_workers(surf, "options", x, classes, targets = 5:9, feature_weights = 1:26)
  expect_same_on_workers(surf, "given distances", x, classes, distance = dist(x[1:3]))
  expect_same_on_workers(surf, "one target", x, classes, targets = 3)
  expect_same_on_workers(turf, "TuRF", as.matrix(x), classes, drop = 0.6, keep = 5)
  expect_same_on_workers(vls_relief, "VLS", x, classes, size = 13, subsets = 2)
  z <- data.frame(age = rnorm(90), site = gl(3, 1, 90))
  expect_same_on_workers(surf, "covariates", x, classes, covariates = z, by_class = TRUE)
  expect_same_on_workers(turf, "weights", x, rnorm(90), weights = runif(90), drop = 1, keep = 5)
  expect_same_on_workers(multisurf, "few discrete", cbind(matrix(rnorm(900), 90), 0:1), classes)

  files <- open_plink(local_plink(random_genotypes(90, 30)))
  expect_same_on_workers(surf, "PLINK files", files[90:11, -1])
})

test_that("workers are sent a path, and none of the caller's variables", {
  set.seed(2)
  counts <- random_genotypes(400, 1000)
  sent <- function(x, y, ...) {
    length(serialize(worker_job(local_test_engine(x, y, "surf", list(...))), NULL))
  }
  expect_lt(sent(open_plink(local_plink(counts)), NULL), length(counts) / 8)
  expect_lt(sent(rs1 ~ rs2 + rs3, NULL, data = counts, outcome = "continuous"), length(counts) / 8)
})

test_that("a worker that can't read the file gives an error that names it", {
  set.seed(3)
  prefix <- local_plink(random_genotypes(20, 5))
  engine <- local_test_engine(open_plink(prefix), NULL, "surf", list(engine = "future"))
  unlink(paste0(prefix, ".bed"))
  expect_refusal(score_pass(engine), "A worker could not score.*study.bed")
})

test_that("a part that is lost once is scored again, and counts once", {
  package <- asNamespace("multisurf")
  values <- 0
  # Two parts give their moments, and then their scores.
  lose_third <- function() if ((values <<- values + 1) == 3) stop(future::FutureError("Gone"))
  suppressMessages(trace("future_value", as.call(list(lose_third)), print = FALSE, where = package))
  withr::defer(suppressMessages(untrace("future_value", where = package)))
  local_workers()
  fit <- surf(Species ~ ., iris, engine = "future")
  expect_equal(values, 5)
  expect_scores(fit$scores, surf(Species ~ ., iris)$scores, "After a retry", 1e-12)
})

test_that("a task that kills every worker is an error, never a partial score", {
  skip_on_cran()
  local_workers()
  engine <- local_test_engine(iris, "Species")
  die <- rlang::set_env(function(...) tools::pskill(Sys.getpid(), tools::SIGKILL), baseenv())
  expect_refusal(run_on_workers(engine, list(list(task = die)), 0:1), "A worker was lost")
})

test_that("workers share this machine's threads, and use all of another's", {
  rlang::local_options(multisurf.threads = NULL, mc.cores = NULL)
  withr::local_envvar(RCPP_PARALLEL_NUM_THREADS = NA)
  cores <- unname(parallelly::availableCores())
  rlang::local_options(mc.cores = 1)
  expect_equal(worker_threads(list(name = paste0("not ", machine_name()), threads = 99)), cores)
  job <- worker_job(local_test_engine(iris, "Species", options = list(threads = 2)))
  expect_equal(worker_threads(job$home), 2)
  expect_equal(worker_threads(list(name = machine_name(), threads = 0)), 1)
})

test_that("parts hold every target once, in order", {
  for (workers in c(1, 2, 7, 500)) {
    parts <- split_targets(3:152, workers)
    expect_equal(unlist(parts), 3:152)
    expect_length(parts, min(workers, 150))
  }
  expect_refusal(multisurf(iris, "Species", engine = "slurm"), "`engine`")
})

test_that("a worker with another release says so, whatever names that release has", {
  environment(work_on_task) <- rlang::env(baseenv(), abort_input = abort_input)
  expect_error(
    work_on_task(list(version = "99.0.0"), list()), "another version of multisurf than 99.0.0",
    class = "multisurf_error"
  )
})
