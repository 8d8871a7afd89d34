test_that("rows without an outcome are dropped, with a message", {
  data <- small_table()
  expected <- multisurf(y ~ ., data[-(1:3), ])$scores
  data$y[1:3] <- c(NA, "", " ")
  data$dose[1] <- Inf
  expect_identical(quiet_scores(y ~ ., data), expected)
  expect_identical(quiet_scores(addNA(factor(y)) ~ ., data), expected)
  expect_notes(multisurf(y ~ ., data), multisurf(data[2:3], c(NaN, 1:39)))
})

test_that("the kind of outcome is found, or can be set", {
  x <- small_table()[1:3]
  kind <- function(y, ...) suppressMessages(multisurf(x, rep_len(y, 40), ...))$outcome$kind
  for (y in list(c(TRUE, FALSE), c(0.5, 1.5), 1:10, letters[1:20], ordered(1:12))) {
    expect_equal(kind(y), "class")
  }
  for (y in list(1:11, c(0.5, 1, 2), as.Date("2020-01-01") + 1:40)) {
    expect_equal(kind(y), "continuous")
  }
  expect_equal(kind(1:11, outcome = "class"), "class")
  expect_equal(kind(ordered(1:4), outcome = "continuous"), "continuous")
  expect_notes(multisurf(x, rep(1:4, 10)), multisurf(x, rep(1:2, 20)))
})

test_that("an outcome that tells no rows apart is refused, saying why", {
  x <- small_table()[1:3]
  expect_refusals(
    multisurf(x, rep(NA, 40)),
    multisurf(x, factor(rep("a", 40), c("a", "b"))),
    multisurf(x, rep(2.5, 40)),
    multisurf(x, paste0("s", 1:40)),
    multisurf(x, c(Inf, 1:39)),
    rrelieff(x, rep(c("a", "b"), 20)),
    rrelieff(x, 1:40, outcome = "class")
  )
})

test_that("a class of one row, and k above a class's size, work with a message", {
  data <- small_table()
  lone <- transform(data, y = replace(y, 1, "other"))
  expect_notes(multisurf(y ~ ., lone), relieff(y ~ ., lone), relieff(y ~ ., data, k = 100))
  for (method in c("multisurf", "relieff")) {
    expected <- oracle_scores(lone[1:3], lone$y, method = method)
    expect_scores(quiet_scores(y ~ ., lone, method), expected, method)
  }
  expect_identical(
    quiet_scores(y ~ ., data, "relieff", k = 1e12), quiet_scores(y ~ ., data, "relieff", k = 20)
  )
})

test_that("targets must be rows of the data", {
  data <- transform(small_table(), y = replace(y, 1, NA))
  expect_refusals(
    multisurf(y ~ ., data, targets = c(2, 2)),
    multisurf(y ~ ., data, targets = 41),
    multisurf(y ~ ., data, targets = TRUE),
    multisurf(y ~ ., data, targets = 1)
  )
})

test_that("levels that skip the checks of text would have passed them unchanged", {
  words <- c(
    "case", "Case", "control", "7", "07", "1e5", "1.5", "NA", "nan", "Null", "n/a", "?", " a",
    "a\n", "", "CASE_", "AA", "Aa", "T2", "2020-01-01", "5 kg"
  )
  outcomes <- lapply(unlist(lapply(2:3, utils::combn, x = words, simplify = FALSE), FALSE), factor)
  plain <- Filter(has_plain_levels, outcomes)
  expect_gt(length(plain), 10)
  for (y in plain) {
    expect_identical(clean_factor(y), y)
    expect_silent(check_misread_text(list(y), index_levels(list(y)), "y", TRUE, TRUE, "", NULL))
  }
})

test_that("a word among an outcome's few numbers is refused", {
  y <- c(rep(c("0", "1"), 10), "unknown", "unknown")
  expect_error(multisurf(cbind(seq_along(y)), y), "mostly numbers", class = "multisurf_error")
})
