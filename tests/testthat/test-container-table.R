test_that("a tibble scores as the plain data frame", {
  skip_if_not_installed("tibble")
  data <- small_table()
  expect_identical(multisurf(y ~ ., tibble::as_tibble(data)), multisurf(y ~ ., data))
})

test_that("a data.table scores as the plain data frame, and shares nothing with the fit", {
  skip_if_not_installed("data.table")
  data <- small_table()
  expect_identical(multisurf(y ~ ., data.table::as.data.table(data)), multisurf(y ~ ., data))
  features <- data.table::as.data.table(data[1:3])
  fit <- multisurf(features, data$y)
  data.table::setnames(features, "dose", "changed")
  expect_named(fit$scores, c("dose", "snp", "site"))
})

test_that("a matrix of any type or class scores as the plain data frame", {
  data <- small_genotypes()
  x <- data$x
  expected <- multisurf(as.data.frame(x), data$y)$scores
  letters <- array(c("AA", "AG", "GG")[x + 1], dim(x), dimnames(x))
  for (same in list(x, x + 0, I(x), as.table(x), letters)) {
    expect_identical(multisurf(same, data$y)$scores, expected)
  }
  expect_identical(
    multisurf(x > 0, data$y, discrete = FALSE),
    multisurf(as.data.frame(x > 0), data$y, discrete = FALSE)
  )
})

test_that("columns without names are V1, V2, ...", {
  data <- small_genotypes()
  expect_named(multisurf(unname(data$x), data$y)$scores, paste0("V", 1:12))
  expect_named(multisurf(unname(as.data.frame(data$x)), data$y)$scores, paste0("V", 1:12))
})

test_that("a matrix column counts as its columns, and row names count for nothing", {
  data <- small_table()
  expected <- multisurf(y ~ ., data)$scores
  rownames(data) <- paste0("s", 40:1)
  expect_identical(multisurf(y ~ ., data)$scores, expected)

  packed <- data.frame(m = I(as.matrix(data[1:2])), site = data$site, y = data$y)
  names(expected) <- c("m.dose", "m.snp", "site")
  expect_identical(multisurf(y ~ ., packed)$scores, expected)
  expect_identical(multisurf(y ~ m + site, packed)$scores, expected)
  expect_named(multisurf(y ~ . - m, packed)$scores, "site")
})

test_that("made-up names behave as plain ones, before and after they are first read", {
  plain <- paste0("V", 1:12)
  fresh <- function() names(multisurf(matrix(sin(1:120), 10), rep(0:1, 5))$scores)
  expect_identical(fresh(), plain)
  expect_identical(serialize(fresh(), NULL), serialize(plain, NULL))
  expect_identical(match("V11", fresh()), 11L)
  expect_identical(sort(fresh(), method = "radix"), sort(plain, method = "radix"))
  kept <- copy <- fresh()
  copy[2] <- "age"
  expect_identical(kept, plain)
  expect_true(cpp_are_default_names(fresh()))
  expect_true(cpp_are_default_names(plain))
  changed <- cpp_default_names(12)
  changed[3] <- "age"
  expect_identical(changed, replace(plain, 3, "age"))
  for (other in list(changed, plain[-1], character(), NULL)) {
    expect_false(cpp_are_default_names(other))
  }
})
