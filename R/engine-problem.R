# A problem is the checked input as the engine takes it. It is plain, so a worker can have it.
#   input        see input-check.R
#   rows         the rows in use, sorted so that any target's hits are a range of them
#   targets      their places among those
#   classes      their sizes, by name; NULL unless the outcome is classes
#   basis        with covariates, an orthonormal basis of their terms; otherwise NULL
#   comparisons  what is scored: one, or with covariates one for each of three or more classes
# All but `input` follow the order of `rows`.
read_problem <- function(x, y, options, call = rlang::caller_env()) {
  input <- check_input(x, y, options, call)
  check_options_suit_input(options, input, call)
  problem <- pose_problem(input, options)
  check_residuals(problem, call)
  if (any(options$methods %in% method_options$k)) warn_of_large_k(options[["k"]], problem$classes)
  problem
}

warn_of_large_k <- function(k, classes) {
  k <- neighbour_count(k, sum(classes))
  if (any(classes <= k)) {
    inform(c(
      "{.code k = {k}} covers the whole of class {some(names(classes)[classes <= k])}.",
      i = "That weakens the detection of interactions. Try a smaller {.arg k}, or {.fn multisurf}."
    ))
  }
}

# The problem on these `rows` of the data, in their order. It gives no message, so it suits a part.
pose_problem <- function(input, options, rows = input$rows) {
  basis <- covariate_basis(input, rows)
  y <- if (length(rows) < input$table$storage$size) input$y[rows] else input$y
  weights <- input$weights[rows]
  by_sign <- uses_sign_rule(input, options)
  residuals <- if (by_sign) outcome_residuals(y, basis, weights)
  # Without covariates, a quantity's order is also that of its residuals.
  is_plain_quantity <- input$kind == "continuous" && is.null(basis)
  key <- if (input$kind == "class" || is_plain_quantity) unclass(y) else residuals[[1]] > 0
  sorted <- cpp_order(key)
  rows <- rows[sorted]
  key <- as.double(key)[sorted]
  weights <- weights[sorted]
  list(
    input = input, rows = rows,
    targets = if (is.null(input$targets)) seq_along(rows) else which(rows %in% input$targets),
    classes = if (input$kind == "class") class_sizes(y),
    basis = basis[sorted, , drop = FALSE],
    comparisons = if (by_sign) {
      sign_comparisons(lapply(residuals, `[`, sorted), if (input$kind == "class") key, weights)
    } else if (is_plain_quantity) {
      list(threshold_comparison(key, weights))
    } else {
      list(new_comparison(key, weights))
    }
  )
}

# Who is a hit, and what each row weighs.
#   values     class numbers, or a quantity
#   hit_width  0 for classes
#   focus      NA, or the class that is compared with all the rest
#   weights    or NULL
#   residuals  under the sign rule; otherwise NULL
new_comparison <- function(values, weights, hit_width = 0, focus = NA_real_, residuals = NULL) {
  list(
    values = values, hit_width = hit_width, focus = focus, weights = weights, residuals = residuals
  )
}

threshold_comparison <- function(values, weights) {
  # A power of two changes no digit, and keeps the squares finite.
  values <- values / 2^min(floor(log2(max(abs(values)))), 1023)
  new_comparison(values, weights, hit_width = stats::sd(values) * (1 - 1e-12))
}

# `classes` is NULL unless the outcome has them.
sign_comparisons <- function(residuals, classes, weights) {
  focuses <- if (length(residuals) > 1) unique(classes) else NA_real_
  Map(function(residuals, focus) {
    new_comparison(
      classes %||% as.double(residuals > 0), (weights %||% 1) * abs(residuals),
      focus = focus, residuals = residuals
    )
  }, residuals, focuses)
}

is_signed <- function(problem) {
  !is.null(problem$comparisons[[1]]$residuals)
}
