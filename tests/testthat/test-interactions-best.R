test_that("sets that repeat a better one are folded into it", {
  withr::local_seed(1)
  x <- random_genotypes(1500, 12)
  x[, c(1, 5)] <- stats::rbinom(3000, 2, 0.5)
  y <- outcome_of_kind("classes", 2 * (x[, 1] + x[, 5]) %% 2 - 1)
  copy <- function(of, share) ifelse(stats::runif(1500) < share, x[, of], sample(x[, of]))
  # A copy may count the other allele, have gaps, or come after its partner's.
  x[, 2:4] <- cbind(2 - copy(1, 0.9), copy(5, 0.8), copy(5, 0.55))
  x[, 6:7] <- cbind(copy(1, 0.8), x[, 5])
  x[1:400, 2] <- NA
  found <- find_interactions(x, y, n = Inf)

  stands_for <- stats::cor(x, use = "pairwise.complete.obs")^2 >= 0.5
  sets <- t(utils::combn(12, 2))
  sets <- sets[order_tests(test_every_set(x, y)$log_p, sets), ]
  leaders <- integer()
  for (set in seq_len(nrow(sets))) {
    repeats <- vapply(unique(leaders), function(leader) {
      both <- stands_for[sets[set, ], sets[leader, ]]
      all(diag(both)) || all(diag(both[, 2:1]))
    }, NA)
    leaders[set] <- c(unique(leaders)[repeats], set)[1]
  }
  expect_identical(cbind(found$column1, found$column2), sets[unique(leaders), ])
  expect_identical(found$similar, tabulate(leaders)[unique(leaders)] - 1L)
  expect_identical(c(found_keys(found)[1], found$similar[1]), c("rs1 rs5", "8"))
})

test_that("a crowd of copies does not push a weaker interaction out", {
  withr::local_seed(2)
  x <- random_genotypes(1000, 200)
  x[, c(1, 2, 199, 200)] <- stats::rbinom(4000, 2, 0.5)
  risk <- 2 * rowSums(x[, 1:2]) %% 2 + 1.2 * rowSums(x[, 199:200]) %% 2
  x[, 3:100] <- x[, 1:2]
  found <- find_interactions(x, risk + stats::rnorm(1000), n = 5)
  expect_identical(found_keys(found)[is_finding(found)], c("rs1 rs2", "rs199 rs200"))
  expect_identical(c(nrow(found), found$similar[1]), c(5L, 2499L))
})

test_that("genotypes as text fold as their allele counts do", {
  withr::local_seed(3)
  study <- interaction_study(400, 4, effect = 1.5)
  study$x[, 3] <- replace(study$x[, 1], 1:40, 1)
  text <- as.data.frame(array(c("AA", "AG", "GG")[study$x + 1], dim(study$x), dimnames(study$x)))
  found <- find_interactions(text, study$risk)
  expect_identical(found$similar[1], 1L)
  expect_identical(tidy(found), tidy(find_interactions(study$x, study$risk)))
})

test_that("features that share only a few rows do not stand for each other", {
  withr::local_seed(4)
  x <- matrix(stats::rbinom(2000 * 41, 2, 0.5), 2000)
  x[1:998, 2:21] <- NA
  x[1002:2000, 22:41] <- NA
  found <- find_interactions(x, rep(0:1, 1000), n = Inf)
  expect_identical(found$similar, integer(choose(41, 2)))
})
