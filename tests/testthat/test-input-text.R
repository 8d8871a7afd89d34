test_that("spaces around text are ignored, in features and in the outcome", {
  data <- small_table()
  expected <- multisurf(y ~ ., data)
  data$site[1:20] <- paste0(" ", data$site[1:20])
  data$y[5:9] <- paste0(data$y[5:9], "\t")
  expect_equal(multisurf(y ~ ., data), expected, tolerance = 1e-12)
  expect_equal(multisurf(y ~ ., transform(data, site = factor(site))), expected, tolerance = 1e-12)
})

test_that("the same text in two encodings is one category, and invalid text is just text", {
  data <- small_table()
  expected <- multisurf(y ~ ., data)$scores
  north <- which(data$site == "north")
  data$site[north] <- c("Z\u00fcrich", iconv(" Z\u00fcrich", "UTF-8", "latin1"))[north %% 2 + 1]
  data$site[data$site == "south"] <- rawToChar(as.raw(c(0x63, 0xe9, 0x20)))
  expect_equal(multisurf(y ~ ., data)$scores, expected, tolerance = 1e-12)
})

test_that("many text columns score as their codes do", {
  withr::local_seed(1)
  spellings <- c("a", " a", "b", "b ", "c", "d", "", " ", NA)
  codes <- c(1, 1, 2, 2, 3, 4, NA, NA, NA)
  picks <- replicate(60, sample(sample(9, sample(9, 1)), 30, replace = TRUE), simplify = FALSE)
  names(picks) <- paste0("f", 1:60)
  y <- rep(1:2, 15)
  expected <- quiet_scores(list2DF(lapply(picks, function(pick) codes[pick])), y, discrete = TRUE)
  text <- list2DF(lapply(picks, function(pick) spellings[pick]))
  text[1:30 * 2] <- lapply(text[1:30 * 2], factor)
  expect_equal(quiet_scores(text, y), expected, tolerance = 1e-12)
})

test_that("text with as many levels as a byte holds, or more, keeps them and its gaps", {
  y <- rep(1:2, 300)
  for (count in 254:256) {
    codes <- c(NA, rep_len(seq_len(count), 599))
    text <- replace(sprintf("site %s", codes), 1:2, c(NA, " site 1"))
    expected <- quiet_scores(data.frame(site = codes, dose = sin(1:600)), y, discrete = "site")
    expect_equal(quiet_scores(data.frame(site = text, dose = sin(1:600)), y), expected)
  }
})

test_that("a text covariate keeps its gaps", {
  data <- small_table()
  data$site[1:3] <- c(NA, "", " ")
  expect_equal(suppressMessages(multisurf(y ~ ., data, covariates = ~site))$rows[["dropped"]], 3)
})

test_that("the codes of text count towards `max_memory`", {
  text <- as.data.frame(matrix(c("AA", "AG", "GG"), 300, 1000))
  expect_error(multisurf(text, gl(2, 150), max_memory = 2e5), "0.9 MB", class = "multisurf_error")
})

test_that("a level that a factor has twice is one level", {
  twice <- structure(rep(1:3, 4), levels = c("a", "b", "a"), class = "factor")
  scores <- function(column) multisurf(list2DF(list(f = column, x = sin(1:12))), gl(2, 6))$scores
  expect_identical(scores(twice), scores(factor(as.character(twice))))
})
