# What a release saved must open whole.
for (release in c("0.1.0", "0.2.0")) {
  saved <- readRDS(test_path("fixtures", paste0("saved-", release, ".rds")))

  for (kind in names(saved$fits)) {
    then <- saved$fits[[kind]]

    test_that(paste("a fit of", release, kind, "ranks, selects and prints as it did"), {
      expect_identical(as.data.frame(then$fit), then$table)
      expect_identical(top_features(then$fit, 3), then$top)
      expect_identical(select_features(then$fit, then$data, 3), then$selected)
      expect_identical(summary(then$fit)$facts, then$facts)
      expect_output(print(then$fit), then$top[1], fixed = TRUE)
    })

    test_that(paste("a fit of", release, kind, "is plotted and reported"), {
      skip_on_cran()
      expect_gt(nrow(ggplot2::layer_data(plot(then$fit))), 0)
      text <- methods_paragraph(then$fit)$text
      expect_match(text, paste("multisurf", release), fixed = TRUE)
      expect_false(grepl("\\b(NA|NULL)\\b", text))
      expect_identical(grepl("by the sign", text), isTRUE(then$fit$adjustment$sign_rule))
    })
  }

  test_that(paste("fits of", release, "give a whole report, and are pruned anew"), {
    fit <- saved$fits$pruned$fit
    again <- prune_redundant(fit, saved$fits$pruned$data, cutoff = 0.95)
    expect_match(summary(again)$facts[["Pruning"]], "0.95", fixed = TRUE)
    skip_on_cran()
    skip_if_not_installed("htmltools")
    skip_if_not_installed("knitr")
    skip_if_not(capabilities("png"))
    for (then in saved$fits[c("turf", "pruned")]) {
      expect_match(as.character(relief_report(then$fit)), then$top[1], fixed = TRUE)
    }
  })

  test_that(paste("benchmark results of", release, "are summarised, compared and plotted"), {
    results <- saved$benchmark$results
    expect_equal(summary(results), saved$benchmark$summary)
    expect_identical(nrow(compare_methods(results)), 1L)
    expect_gt(nrow(ggplot2::layer_data(plot(results))), 0)
  })
}
