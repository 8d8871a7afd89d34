# What the recipes step and the mlr3 filter share.

# The fit of `data`, a data frame that also has the `outcome` and any covariates and weights.
# `panel` is a size or NULL. `reword` puts a line of advice in the caller's terms.
fit_in_pipeline <- function(data, outcome, method, options, use_turf, panel, reword, call) {
  score <- if (use_turf) turf else relief_score
  with_wording(reword, call, {
    fit <- rlang::inject(score(data, outcome, method, !!!options))
    if (is.null(panel)) fit else add_panel(fit, data, panel, options$covariates, baseenv(), call)
  })
}

# The columns that `covariates` or `weights` refer to. Values would not follow the resampling.
referenced_columns <- function(reference, arg, call) {
  if (inherits(reference, "formula")) {
    return(all.vars(reference))
  }
  is_valid <- is.null(reference) || is.character(reference)
  check_arg(is_valid, arg, "names of columns, or a one-sided formula", call)
  reference
}

# Messages are written for relief_score(), whose arguments a step or filter has in other forms.
with_wording <- function(reword, call, expr) {
  in_own_terms <- function(lines) {
    lines[] <- reword(reword_formulas(cli::ansi_strip(as.character(lines))))
    lines
  }
  withCallingHandlers(expr,
    multisurf_error = function(error) {
      error$message <- in_own_terms(error$message)
      error$body <- in_own_terms(error$body)
      error$call <- rlang::error_call(call)
      stop(error)
    },
    multisurf_message = function(message) {
      rlang::inform(in_own_terms(conditionMessage(message)), class = "multisurf_message")
      invokeRestart("muffleMessage")
    }
  )
}

# A pipeline has no formula, and chooses a method by name.
reword_formulas <- function(lines) {
  lines <- gsub(", as in `y ~ [.] - [^`]*`", "", lines)
  lines <- gsub("name it in the formula", "rename it", lines, fixed = TRUE)
  shorthands <- paste(names(relief_methods), collapse = "|")
  gsub(sprintf("`(%s)[(][)]`", shorthands), "`method = \"\\1\"`", lines)
}
