# Each way through the engine, forced in turn, against the oracle. CONTRIBUTING.md has their map.

plan_of <- function(args) {
  options <- complete_options(args[setdiff(names(args), c("x", "y", "method"))], args$method)
  engine <- suppressMessages(local_engine(read_problem(args$x, args$y, options), options))
  score_part(engine, question(engine), engine$problem$targets, double(), c(0, 1))$plan
}

# The plan must be the one that is forced. Threads change no bit on it.
expect_path <- function(args, forced, expected = do.call(oracle_scores, args)) {
  for (kernel in available_kernels()) {
    rlang::local_options(multisurf.plan = forced, multisurf.kernel = kernel)
    label <- paste(args$method, kernel, toString(paste(names(forced), forced)))
    expect_identical(plan_of(args)[names(forced)], forced, label = label)
    scores <- engine_scores(args, kernel = kernel)
    expect_scores(scores, expected, label)
    expect_scores(engine_scores(args, kernel = kernel, threads = 1), scores, label, 0)
  }
}

# Streams never fold, and give sheets only to carriers.
for_each_plan <- function(args, ..., streams = TRUE) {
  expected <- do.call(oracle_scores, args)
  if (streams) expect_path(args, list(streamed = TRUE, ...), expected)
  for (all in c(FALSE, TRUE)) {
    expect_path(args, list(streamed = FALSE, all_distances = all, ...), expected)
  }
}

# Three chunks of rows and more than one sheet, with a part left over of each.
path_problem <- function(table, p, method, missing = 0, weighted = FALSE, n = 270, ...) {
  withr::local_seed(n + p)
  y <- sample(c("a", "b", "c"), n, TRUE, 3:1)
  args <- list(x = uniform_features(n, p, table, missing), y = y, method = method, ...)
  if (weighted) args$weights <- runif(n, 0.1, 3)
  args
}

test_that("bit counters score runs and pooled sides", {
  for (missing in c(0, 0.1)) {
    args <- path_problem("genotypes", 70, "surf_star", missing)
    for_each_plan(args, discrete = "counters", weighing = "runs")
    pooled <- path_problem("genotypes", 9, "rrelieff", missing)
    pooled$y <- sin(seq_along(pooled$y))
    for_each_plan(pooled, discrete = "counters", weighing = "runs")
  }
})

for (discrete in c("carriers", "lookups")) {
  test_that(paste(discrete, "score sheets, folded or not, and the sides of features with gaps"), {
    for (weighted in c(FALSE, TRUE)) {
      p <- if (weighted) 75 else 11
      args <- path_problem("genotypes", p, "multiswrfdb_star", weighted = weighted)
      streams <- discrete == "carriers"
      for_each_plan(args, discrete = discrete, weighing = "sheets", streams = streams)
      for_each_plan(args, discrete = discrete, weighing = "folded", streams = FALSE)
      args <- path_problem("genotypes", p, "multiswrfdb_star", 0.1, weighted)
      for_each_plan(args, discrete = discrete, weighing = "runs")
    }
  })
}

test_that("lookups score runs without gaps, and over more than one strip", {
  for (missing in c(0, 0.1)) {
    args <- path_problem("genotypes", 530, "swrf", missing, weighted = TRUE, n = 45)
    for_each_plan(args, discrete = "lookups", weighing = "runs")
  }
})

test_that("a side whose rows all have a gap has no mass", {
  args <- path_problem("genotypes", 75, "multiswrfdb_star", 0.002, weighted = TRUE)
  args$y[1:3] <- "rare"
  args$x[2:3, 1:5] <- NA
  for (published in c(FALSE, TRUE)) {
    for (discrete in c("carriers", "lookups")) {
      for_each_plan(c(args, published = published), discrete = discrete, weighing = "runs")
    }
  }
})

test_that("real strips score runs and sheets, folded or not, with and without the ramp", {
  for (ramp in c(FALSE, TRUE)) {
    args <- path_problem("continuous", 35, "multiswrfdb_star", weighted = ramp, ramp = ramp)
    for (weighing in c("runs", "sheets", "folded")) {
      for_each_plan(args, weighing = weighing, streams = weighing == "runs")
    }
    for (weighted in c(FALSE, TRUE)) {
      args <- path_problem("continuous", 9, "surf_star", 0.1, weighted, ramp = ramp)
      for_each_plan(args, weighing = "runs")
    }
  }
})

test_that("sheets with nearly every row are scored two targets at a time", {
  for (ramp in c(FALSE, TRUE)) {
    args <- path_problem("continuous", 35, "multiswrf_star", n = 301, ramp = ramp)
    for (weighing in c("sheets", "folded")) {
      for_each_plan(args, weighing = weighing, streams = FALSE)
    }
  }
})

test_that("real strips find a side's mass when its gaps are all of it, or nearly", {
  args <- path_problem("continuous", 9, "multiswrfdb_star", 0.02, weighted = TRUE)
  args$y[1:4] <- "rare"
  args$x[2:4, 1:3] <- NA
  args$x[2:3, 4:6] <- NA
  for (least in c(1e-4, 1e-14)) {
    args$weights[4] <- least
    for_each_plan(args, weighing = "runs")
  }
})

test_that("rough distances give the exact neighbours", {
  for (method in c("multisurf_star", "relieff", "mu_relief")) {
    for_each_plan(path_problem("continuous", 71, method, n = 90), rough = TRUE)
  }
  # Full slots, at their largest, beside features that are not rounded.
  args <- path_problem("continuous", 130, "multisurf", n = 90)
  args$x[1:45, 1:128] <- rep(apply(args$x[, 1:128], 2, max), each = 45)
  args$x[, 129] <- args$x[, 129] > median(args$x[, 129])
  args$x[1:9, 130] <- NA
  for_each_plan(args, rough = TRUE)
})

test_that("targets whose neighbours hang on the rounding are scored again", {
  # Each row has a twin that only exact distances tell from it, but for one feature that is
  # only scored.
  args <- path_problem("continuous", 5, "relieff", n = 40, k = 3)
  args$x <- cbind(rbind(args$x, args$x + 1e-10 * sin(1:200)), scored = cos(1:80))
  args$feature_weights <- c(rep(1, 5), 0)
  args$y <- rep(args$y, 2)
  for (method in c("relieff", "mu_relief")) {
    for_each_plan(modifyList(args, list(method = method)), rough = TRUE)
  }
  # The first target's radius is moved to just either side of one distance.
  x <- c(0, 1, seq(0.2, 0.7, length.out = 57))
  past_edge <- function(last) last - mean(c(x[-1], last)) + sd(c(x[-1], last)) * sqrt(58 / 59) / 2
  edge <- uniroot(past_edge, c(0, 1), tol = 1e-15)$root
  for (last in edge + c(-1e-10, 1e-10)) {
    args <- list(x = cbind(a = c(x, last)), y = rep(1:2, 30), method = "multisurf")
    for_each_plan(c(args, published = TRUE), rough = TRUE)
  }
})

test_that("rules that need every digit never take rough distances", {
  rlang::local_options(multisurf.plan = list(rough = TRUE))
  expect_false(plan_of(path_problem("continuous", 9, "surf"))$rough)
  expect_false(plan_of(path_problem("continuous", 9, "multiswrf"))$rough)
  expect_false(plan_of(path_problem("continuous", 9, "relieff", decay = 5))$rough)
})

test_that("some of the targets take every path but the folded one", {
  targets <- c(2:70, seq(71, 270, 3))
  args <- path_problem("genotypes", 9, "swrf", targets = targets)
  for_each_plan(args, discrete = "carriers", weighing = "sheets")
  for_each_plan(args, discrete = "lookups", weighing = "sheets", streams = FALSE)
  args <- path_problem("continuous", 9, "swrf", 0.1, targets = targets)
  for_each_plan(args, weighing = "runs")
  args <- path_problem("continuous", 9, "swrf", targets = targets)
  rlang::local_options(multisurf.plan = list(streamed = FALSE, weighing = "folded"))
  expect_identical(plan_of(args)$weighing, "runs")
})

test_that("workers encode their own panels of wide data, and share batches in little memory", {
  skip_on_cran()
  for (args in list(
    path_problem("continuous", 4200, "multisurf", n = 30),
    path_problem("genotypes", 17000, "multisurf", 0.05, n = 30)
  )) {
    expected <- do.call(oracle_scores, args)
    expect_path(args, list(streamed = FALSE, all_distances = TRUE), expected)
    expect_scores(cramped_scores(args), expected, "in little memory")
  }
})

test_that("a run longer than a counter's sixteen bits is counted whole", {
  skip_on_cran()
  args <- path_problem("genotypes", 3, "relieff", n = 140000, k = 140000, targets = c(1, 5, 9))
  expect_path(args, list(discrete = "counters"))
})

test_that("64 threads all have room at the default memory, on 50,000 rows", {
  skip_on_cran()
  x <- matrix(as.integer(seq_len(50000 * 600) %% 7 %/% 3), 50000)
  rlang::local_options(multisurf.plan = list(streamed = FALSE))
  plan <- plan_of(list(x = x, y = gl(2, 25000), method = "multisurf", targets = 1:4))
  expect_gte(plan$workers, 64)
})

test_that("an unknown choice is an error", {
  rlang::local_options(multisurf.plan = list(weighing = "scales"))
  expect_refusal(multisurf(mpg ~ ., mtcars), "scales")
})

test_that("shared features are counted over long lists of gaps, and stretches of rows", {
  skip_on_cran()
  for (args in list(
    path_problem("genotypes", 700, "multisurf", 0.5, n = 70),
    path_problem("genotypes", 5, "multisurf", 0.2, n = 1100, targets = c(3, 600, 1020:1100))
  )) {
    for_each_plan(args)
  }
})

test_that("values score alike whether they are kept or read again", {
  args <- path_problem("continuous", 40, "multisurf", 0.05, n = 75)
  args$x[, 3] <- args$x[, 3] > median(args$x[, 3], na.rm = TRUE)
  age <- data.frame(age = cos(1:75))
  for (more in list(
    list(scaling = "rank"), list(covariates = age), list(scaling = "rank", covariates = age),
    list(feature_weights = 1:40), list(feature_weights = 1:40, distance = "euclidean")
  )) {
    expected <- do.call(oracle_scores, c(args, more))
    expect_scores(engine_scores(c(args, more)), expected, "kept")
    expect_scores(cramped_scores(c(args, more)), expected, "read again")
  }
})

test_that("threads change no bit, whatever the size of the tiles of distances", {
  rlang::local_options(multisurf.plan = list(streamed = FALSE, all_distances = TRUE))
  # A tile's sides follow the rows for each worker.
  for (n in round(300 * 1.25^(0:11))) {
    for (table in c("genotypes", "continuous")) {
      args <- path_problem(table, 5, "multisurf", 0.05 * n %% 2, n = n)
      expect_scores(engine_scores(args), engine_scores(args, threads = 1), paste(table, n), 0)
    }
  }
})
