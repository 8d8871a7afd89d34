# TuRF with a fresh fit for every method and round.
slow_turf <- function(x, y, methods, drop, keep, ...) {
  left <- seq_along(x)
  round <- rep(1, length(x))
  while (length(left) > keep) {
    ranks <- vapply(methods, function(method) {
      rank(-round(oracle_scores(x[left], y, method, ...), 12), ties.method = "first")
    }, double(length(left)))
    best <- order(apply(ranks, 1, min), apply(ranks, 1, which.min))
    left <- sort(left[best[seq_len(max(keep, length(left) - max(1, floor(drop * length(left)))))]])
    round[left] <- round[left] + 1
  }
  scores <- oracle_scores(x, y, methods[1], feature_weights = seq_along(x) %in% left, ...)
  list(scores = scores, round = round)
}

test_that("rounds agree with scoring afresh, for every method and kind of feature", {
  set.seed(1)
  tables <- list(
    as.data.frame(random_genotypes(40, 24, missing = 0.05)),
    data.frame(matrix(rnorm(40 * 12), 40), random_genotypes(40, 12))
  )
  y <- rnorm(40)
  for (methods in c(names(relief_methods), list(c("multisurf", "multisurf_star", "relieff")))) {
    x <- pick(tables)
    fit <- turf(x, y, methods, drop = 0.3, keep = 5)
    expected <- slow_turf(x, y, methods, 0.3, 5, ramp = TRUE)
    expect_equal(fit$features$round, expected$round)
    expect_scores(fit$scores, expected$scores, toString(methods))
    expect_false(is.unsorted(score_keys(as.data.frame(fit)$score)))
  }
})

test_that("rough distances lose features, and give way to exact ones where a method needs them", {
  set.seed(3)
  x <- as.data.frame(matrix(rnorm(40 * 24), 40))
  x[1:6, ] <- x[7:12, ]
  y <- gl(2, 20)
  rlang::local_options(multisurf.plan = list(streamed = FALSE, rough = TRUE))
  for (methods in list(c("multisurf", "relieff"), c("multisurf", "swrf"))) {
    fit <- turf(x, y, methods, drop = 0.3, keep = 5)
    expected <- slow_turf(x, y, methods, 0.3, 5)
    expect_equal(fit$features$round, expected$round)
    expect_scores(fit$scores, expected$scores, toString(methods))
  }
})

test_that("options reach every round, and k is not taken for keep", {
  set.seed(2)
  x <- as.data.frame(matrix(rexp(50 * 16), 50))
  y <- rep(c("a", "b"), c(30, 20))
  options <- list(k = 3, distance = "euclidean", scaling = "rank", targets = 11:45)
  options <- c(options, list(covariates = data.frame(age = rnorm(50)), weights = runif(50)))
  fit <- rlang::exec(turf, x, y, "relieff", 0.5, 4, !!!options)
  expected <- rlang::exec(slow_turf, x, y, "relieff", 0.5, keep = 4, !!!options)
  expect_scores(fit$scores, expected$scores, "ReliefF", 1e-7)
  expect_equal(turf(x, y, "relieff", k = 3)$scores, relieff(x, y, k = 3)$scores)
})

test_that("the default finds a pair that one pass loses, and a main effect", {
  set.seed(1)
  x <- matrix(rbinom(300 * 2000, 2, 0.5), 300)
  y <- (x[, 3] + x[, 7]) %% 2
  x[, 9] <- rbinom(300, 2, 0.35 + 0.3 * y)
  expect_false(all(c("V3", "V7") %in% top_features(multisurf(x, y), 10)))
  expect_true(all(c("V3", "V7", "V9") %in% top_features(turf(x, y), 5)))
})

test_that("a round drops at least one feature, and never passes keep", {
  expect_equal(round_sizes(5, 0.01, 2), 5:2)
  expect_equal(round_sizes(100, 0.29, 60), c(100, 71, 60))
  expect_equal(round_sizes(100, 1, 7), c(100, 7))
  expect_equal(round_sizes(10, 0.25, 100), 10)
})

test_that("inert features come last, and repeated names each appear", {
  x <- cbind(same = 1, as.matrix(iris[1:4]))
  colnames(x)[2:3] <- "sepal"
  fit <- suppressMessages(turf(x, iris$Species, keep = 1))
  ranking <- as.data.frame(fit)
  expect_setequal(ranking$column, 1:5)
  expect_setequal(ranking$round, c(4:1, NA))
  expect_equal(ranking$score[5], 0)
  expect_match(describe_steps(fit), "4 rounds from 4 to 1 features")
})

test_that("rounds stop before only features without weight are left", {
  set.seed(3)
  x <- data.frame(noise = rnorm(150), iris[3:4])
  ranking <- as.data.frame(turf(x, iris$Species, "surf", keep = 1, feature_weights = c(1, 0, 0)))
  expect_equal(ranking$round, c(1, 1, 1))
  expect_equal(ranking$feature[3], "noise")
})

test_that("the data may come in any form, and bad arguments are named", {
  expected <- turf(iris[1:4], iris$Species, keep = 2)$scores
  expect_identical(turf(Species ~ ., data = iris, keep = 2)$scores, expected)
  expect_identical(turf(iris, "Species", keep = 2)$scores, expected)
  expect_refusal(turf(iris, "Species", drop = 0), "`drop`")
  expect_refusal(turf(iris, "Species", keep = 0.5), "`keep`")
  expect_refusal(turf(iris, "Species", c("surf", "turf")), "`method`")
  expect_refusal(turf(iris, "Species", k = 5), "cannot use `k`")
})

test_that("a few discrete columns keep the scale of the first round", {
  set.seed(4)
  x <- data.frame(matrix(rnorm(40 * 19), 40), sex = rep(0:1, 20))
  y <- rep(0:1, each = 20)
  scale <- 1.5 * mean(vapply(x[1:19], \(v) sqrt(mean((v - mean(v))^2)) / diff(range(v)), 0))
  fit <- turf(x, y, keep = 3)
  survived <- fit$features$round == max(fit$features$round)
  unscaled <- oracle_scores(x, y, ramp = FALSE, feature_weights = survived)
  expect_scores(fit$scores, unscaled * rep(c(1, scale), c(19, 1)), "TuRF")
})
