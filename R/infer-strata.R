# Residuals are permuted only within the crossed levels of the categorical covariates, so whatever
# those do to the outcome is in every permutation too.

# A number for each of the problem's sorted rows.
permutation_strata <- function(problem, residuals, call) {
  strata <- covariate_levels(problem$input, problem$rows)
  kinds <- residual_kinds(residuals)
  telling <- rowSums(residuals != 0) > 0
  movable <- telling & strata %in% strata[kinds != kinds[match(strata, strata)]]
  if (sum(movable) >= sum(telling) / 2) {
    return(strata)
  }
  labels <- some(names(Filter(is.factor, problem$input$covariates))) # nolint: object_usage_linter.
  fact <- "Only {sum(movable)} of {sum(telling)} rows can swap outcomes within levels of {labels}."
  if (sum(movable) < sum(telling) / 4) {
    hint <- "That is too few for a test. Leave out a covariate, or merge small levels."
    abort_input(c(fact, i = hint), call)
  }
  inform(c(fact, i = "Fewer covariates, or fewer levels, would give the test more power."))
  strata
}

# A number for each row, the same where the residuals are.
residual_kinds <- function(residuals) {
  group_numbers(split_matrix(round(residuals / max(abs(residuals)), 7)))
}

# How many arrangements of the outcome the test can tell apart.
count_relabellings <- function(design) {
  kinds <- group_numbers(list(design$strata, residual_kinds(design$residuals)))
  arrangements <- sum(lfactorial(tabulate(design$strata))) - sum(lfactorial(tabulate(kinds)))
  round(exp(arrangements - log_symmetries(design, kinds)))
}

# Classes of one size can trade names, and residuals their signs, without changing who is a hit.
log_symmetries <- function(design, kinds) {
  strata <- design$strata
  if (ncol(design$residuals) > 1) {
    are_classes <- max(strata) == 1 && max(kinds) == ncol(design$residuals)
    return(if (are_classes) sum(lfactorial(tabulate(tabulate(kinds)))) else 0)
  }
  sorted <- function(values) values[order(strata, values)]
  log(1 + all(abs(sorted(design$residuals) - sorted(-design$residuals)) < 1e-7))
}

# The smallest p-value that there can be, and so how many features must have it for any of them to
# be a finding. Says so if that is more than one.
check_resolution <- function(design, features, permutations) {
  permutations <- permutations %||% default_permutations(features)
  relabellings <- count_relabellings(design)
  steps <- min(relabellings, permutations + 1)
  needed <- ceiling(features / steps / usual_fdr - 1e-9)
  resolution <- list(
    least_findings = needed, relabellings = if (relabellings <= permutations) relabellings
  )
  if (needed > 1) {
    enough <- with_commas(default_permutations(features)) # nolint: object_usage_linter.
    inform(c(
      paste0(describe_resolution(resolution, features), "."),
      i = if (is.null(resolution$relabellings)) {
        "No p-value can be below {signif(1 / steps, 2)}. Raise {.arg permutations} to {enough}."
      } else {
        "No p-value can be much below {signif(1 / steps, 2)}. Only more samples would help."
      }
    ))
  }
  resolution
}

describe_resolution <- function(resolution, features) {
  cause <- if (is.null(resolution$relabellings)) {
    "so few permutations"
  } else {
    sprintf("only %s relabellings of the samples", with_commas(resolution$relabellings))
  }
  proviso <- if (resolution$least_findings <= features) {
    sprintf(
      ", unless at least %s of the %s features are found together",
      with_commas(resolution$least_findings), with_commas(features)
    )
  }
  paste0("With ", cause, ", no finding is possible at FDR ", usual_fdr, proviso)
}
