test_that("features that were selected by an outcome are not tested on it", {
  set.seed(1)
  data <- shifted(40, 200, shift = 0)
  refused <- function(...) {
    expect_error(quick_p_values(...), "same outcome.*screen", class = "multisurf_error")
  }
  chosen <- select_features(turf(data$x, data$y), data$x, 10)
  refused(chosen, data$y)
  refused(exp(chosen), ifelse(data$y == 1, "case", "control"), screen = 5)
  refused(unserialize(serialize(chosen, NULL)), data$y, covariates = c(NA, rnorm(39)))
  table <- data.frame(data$x, y = rnorm(40))
  chosen <- select_features(multisurf(y ~ ., table), table, 10)
  refused(y ~ ., chosen)
  refused(log(y + 10) ~ ., data = chosen)
  refused(chosen, "y")
  expect_refusal(find_interactions(y ~ ., chosen), "same outcome.*among = fit")
})

test_that("other samples, another outcome or all of the features can be tested", {
  set.seed(2)
  data <- shifted(40, 30)
  fit <- multisurf(data$x, data$y)
  others <- shifted(40, 30)
  expect_length(quick_p_values(select_features(fit, others$x, 10), others$y), 10)
  expect_length(quick_p_values(select_features(fit, data$x, 10), sample(data$y)), 10)
  expect_length(quick_p_values(select_features(fit, data$x, 30), data$y), 30)
})

test_that("a pattern is hashed as it was in the fits that are already saved", {
  withr::local_seed(1)
  for (values in list(c(stats::rnorm(30), NA, 2, 2), c(NaN, sample(3, 30, TRUE)), c(TRUE, NA))) {
    repeats <- diff(values) == 0
    pattern <- if (sum(repeats, na.rm = TRUE) < length(repeats) / 10) diff(values) > 0 else repeats
    expect_identical(pattern_key(values), rlang::hash(pattern))
  }
})
