# The sentences of a methods paragraph on what was done beyond one pass.

turf_sentences <- function(fit) {
  sizes <- fit$turf$sizes
  noun <- feature_noun(fit)
  if ("TuRF" %in% names(fit$notes)) {
    sprintf("The worst %ss were removed in rounds, by TuRF (Moore and White 2007).", noun)
  } else if (length(sizes) > 1) {
    c(
      sprintf(
        "By TuRF (Moore and White 2007), the worst %s were removed in each of %s, leaving %s.",
        as_percent(fit$turf$drop), counted(length(sizes) - 1, "round"), counted(min(sizes), noun)
      ),
      sprintf(
        "A last pass of %s scored every %s on the distances that those gave.",
        method_labels(fit$method[1]), noun
      )
    )
  }
}

vls_sentence <- function(fit) {
  if ("VLS" %in% names(fit$notes) || isTRUE(fit$vls$subsets > 1)) {
    subsets <- if (is.null(fit$vls)) {
      "random subsets"
    } else {
      paste(counted(fit$vls$subsets, "random subset"), "of", with_commas(fit$vls$size))
    }
    noun <- feature_noun(fit)
    sprintf("Each %s took its best score in %s (Eppstein and Haake 2008).", noun, subsets)
  }
}

iteration_sentence <- function(fit) {
  sprintf(
    "The scores were fed back as feature weights, which %s after %s.",
    if (isTRUE(fit$settled)) "settled" else "had not settled",
    counted(fit$iterations, "pass", "passes")
  )
}

stability_sentence <- function(fit) {
  design <- fit$stability
  paste0(
    "We ranked the ", feature_noun(fit), "s by how often they were among the best ",
    with_commas(design$n), " in ", counted(design$resamples, "subsample"), " of ",
    as_percent(design$subsample), " of the samples, drawn without replacement."
  )
}

screen_sentence <- function(fit) {
  screen <- fit$test$screen
  paste0(
    "TuRF (Moore and White 2007) chose ", counted(screen$features, feature_noun(fit)),
    " on a random ", with_commas(screen$rows_screened), " of the samples, and the scores and ",
    "p-values come from the other ", with_commas(screen$rows_tested), "."
  )
}

test_sentences <- function(fit) {
  test <- fit$test
  noun <- feature_noun(fit)
  c(
    if (!is.null(test$design)) {
      paste(
        "Each", noun, "was tested by its differences between misses and hits, pooled over",
        "neighbours that were chosen without the outcome."
      )
    },
    paste0(
      "One-sided p-values came from up to ", counted(test$permutations, "permutation"), ", ",
      "stopping early for ", noun, "s that were clearly not significant (Besag and Clifford 1991)."
    ),
    if (length(test$covariates) > 0) shuffling_sentence(fit),
    "The test assumes that the samples are unrelated.",
    sprintf(
      "At a false discovery rate of %s (Benjamini and Hochberg 1995), we found %s of the %s.",
      usual_fdr, with_commas(count_findings(usual_fdr, fit)),
      counted(sum(!is.na(fit$features$q_value)), noun)
    )
  )
}

shuffling_sentence <- function(fit) {
  test <- fit$test
  if (is.null(test$design)) {
    return(sprintf(
      "To adjust for %s, outcomes were permuted only within %s of similar samples.",
      in_series(printable(test$covariates)), counted(test$strata, "stratum", "strata")
    ))
  }
  within <- if (test$strata > 1) {
    sprintf(" within the %s crossed levels of the categorical covariates", with_commas(test$strata))
  }
  paste0(
    "The outcome's residuals were permuted", within, " and adjusted again (Freedman and Lane",
    " 1983), so the p-values are approximate."
  )
}

pruning_sentences <- function(fit) {
  pruning <- fit$pruning
  kept <- sum(fit$features$kept)
  dropped <- sum(!is.na(fit$features$correlation))
  if (is.null(pruning$window)) {
    return(sprintf(
      "We kept %s, and dropped %s for a correlation of %s or more with a better one that was kept.",
      counted(kept, feature_noun(fit)), with_commas(dropped), signif(pruning$cutoff, 2)
    ))
  }
  sprintf(
    "We grouped %s into %s, each within %s of its lead and at an r-squared of %s or more with it.",
    counted(kept + dropped, feature_noun(fit)), counted(kept, "locus", "loci"),
    describe_bases(pruning$window), signif(pruning$cutoff^2, 2)
  )
}

panel_sentence <- function(fit) {
  panel <- fit[["panel"]]
  paste0(
    "A panel of ", counted(panel$size, feature_noun(fit)), " was chosen one at a time from the ",
    "best ", with_commas(panel$candidates), ", favouring those that scored highly, were little ",
    "correlated with those already chosen",
    if (length(panel$covariates) > 0) " after adjustment for the covariates",
    ", and separated the samples that those did not."
  )
}
