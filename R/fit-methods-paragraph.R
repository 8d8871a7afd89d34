# What was done to make a fit, in sentences for a paper, with the references that they cite.
# Fits of format 1 lack the fields of their later steps, and get those sentences without numbers.
methods_paragraph <- function(fit) {
  on <- function(step, sentences) if (!is.null(fit[[step]])) sentences(fit)
  text <- paste(c(
    scoring_sentence(fit), if (!is.null(fit$test$screen)) screen_sentence(fit),
    data_sentences(fit), neighbour_sentences(fit), safeguard_sentences(fit),
    on("adjustment", adjustment_sentences), turf_sentences(fit), vls_sentence(fit),
    on("iterations", iteration_sentence), on("stability", stability_sentence),
    on("test", test_sentences), on("pruning", pruning_sentences), on("panel", panel_sentence)
  ), collapse = " ")
  cited <- vapply(names(references), grepl, NA, text, fixed = TRUE)
  list(text = text, references = unname(references[cited]))
}

counted <- function(count, noun, plural = paste0(noun, "s")) {
  paste(with_commas(count), if (count == 1) noun else plural)
}

as_percent <- function(share) {
  paste0(format(signif(100 * share, 2), scientific = FALSE), "%")
}

# a, b and c
in_series <- function(items) {
  last <- length(items)
  if (last < 2) items else paste(toString(items[-last]), "and", items[last])
}

feature_noun <- function(fit) {
  if (has_variants(fit)) "variant" else "feature"
}

scoring_sentence <- function(fit) {
  sources <- vapply(fit$method, method_source, "")
  cited <- ifelse(duplicated(sources, fromLast = TRUE), "", sprintf(" (%s)", sources))
  methods <- paste0(method_labels(fit$method), cited)
  sprintf(
    "We scored %s in %s against %s with %s, using the R package multisurf %s.",
    counted(sum(!is_inert(fit$features$type)), feature_noun(fit)),
    counted(fit$rows[["used"]], "sample"), outcome_phrase(fit$outcome), in_series(methods),
    fit$version
  )
}

outcome_phrase <- function(outcome) {
  kind <- switch(outcome$kind,
    class = sprintf("an outcome with %d classes", length(outcome$classes)),
    survival = sprintf("a survival outcome with %s", counted(outcome$events, "event")),
    "a continuous outcome"
  )
  if (length(outcome$inputs) == 0) kind else sprintf("%s, %s,", printable(outcome$name), kind)
}

data_sentences <- function(fit) {
  inert <- sum(is_inert(fit$features$type))
  causes <- c(
    "a missing outcome", if (length(covariates_of(fit)) > 0) "a missing covariate",
    if (isTRUE(fit$adjustment$row_weights)) "a weight of 0"
  )
  dropped <- fit$rows[["dropped"]]
  left_out <- c(
    if (dropped > 0) {
      paste(counted(dropped, "further sample"), "with", paste(causes, collapse = " or "))
    },
    if (inert > 0) counted(inert, "constant, empty or identifying column")
  )
  c(
    if (length(left_out) > 0) sprintf("We left out %s.", paste(left_out, collapse = ", and ")),
    if (fit$missing > 0) {
      sprintf("Missing values (%s) were skipped, not imputed.", as_percent(fit$missing))
    }
  )
}

covariates_of <- function(fit) {
  fit$adjustment$covariates %||% fit$test$covariates
}

neighbour_sentences <- function(fit) {
  settings <- fit$settings
  has_numbers <- "continuous" %in% fit$features$type
  is_given <- settings$distance == "given"
  k <- colnames(fit$stability$by_k) %||% settings[["k"]]
  scale <- if (settings$scaling == "rank") "ranked and scaled" else "scaled"
  c(
    if (has_numbers) sprintf("Continuous features were %s to their range.", scale),
    paste0(
      "Neighbours were found by ",
      if (is_given) "precomputed distances" else distance_labels[[settings$distance]],
      if (settings$weighted) " on weighted features",
      if (!is.null(k)) paste(", with k =", in_series(k)), "."
    ),
    if (isTRUE(is.finite(settings$decay))) {
      sprintf("Their weights fell with their rank, at a decay of %s.", signif(settings$decay, 3))
    },
    if (identical(settings$miss_weights, "prior")) "Misses were weighted by their classes' priors.",
    if (has_numbers && settings$ramp) {
      "In scoring, a continuous difference of over one standard deviation counted as a mismatch."
    },
    if (fit$rows[["targets"]] < fit$rows[["used"]]) {
      sprintf("The scores are means over %s.", counted(fit$rows[["targets"]], "target sample"))
    }
  )
}

safeguard_sentences <- function(fit) {
  classes <- fit$outcome$classes
  topped_up <- fit$safeguards[["topped_up"]]
  c(
    if (fit$settings$published) "The method ran as published, without the package's safeguards.",
    if (fit$settings$balance && min(classes) < max(classes)) {
      sprintf(
        "The classes, of %s to %s samples, were given equal weight.",
        with_commas(min(classes)), with_commas(max(classes))
      )
    },
    if (topped_up >= 1) {
      sprintf(
        "For %s with too few neighbours, the next nearest were added.",
        counted(round(topped_up), "sample")
      )
    }
  )
}

adjustment_sentences <- function(fit) {
  adjustment <- fit$adjustment
  has_covariates <- length(adjustment$covariates) > 0
  c(
    if (adjustment$sign_rule) residual_sentence(fit),
    if (has_covariates && "continuous" %in% fit$features$type) {
      "Continuous features were replaced by their residuals on the covariates."
    },
    if (adjustment$row_weights) "Each sample also carried a given weight.",
    sprintf(
      "The weights amounted to an effective sample size of %s.",
      with_commas(round(adjustment$rows_worth))
    )
  )
}

residual_sentence <- function(fit) {
  adjustment <- fit$adjustment
  names <- printable(adjustment$covariates)
  is_curved <- isTRUE(adjustment$curves) & !adjustment$categorical
  curved <- if (any(is_curved)) paste("natural cubic splines of", in_series(names[is_curved]))
  on <- if (length(names) > 0) paste(" on", in_series(c(names[!is_curved], curved)))
  residual <- switch(fit$outcome$kind,
    class = paste0(
      "residual from a logistic regression",
      if (length(fit$outcome$classes) > 2) " of each class against the rest", on,
      " (Li et al. 2018)"
    ),
    survival = paste0("martingale residual from a Cox model", on %||% " without covariates"),
    if (is.null(on)) "normal score" else paste0("residual from a regression of normal scores", on)
  )
  sprintf("Samples were grouped by the sign, and weighted by the size, of their %s.", residual)
}
