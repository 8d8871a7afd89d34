# The features as factors, which read an open engine's table. Both end with `frame`.
#   engine  see engine-handle.R
#   levels  how many each feature has; at least 3, as the search counts them
local_factors <- function(input, options, call, frame = parent.frame()) {
  if (input$table$storage$kind == "list") input$table <- sort_text_levels(input$table)
  problem <- list(input = input, rows = input$rows)
  open_factors(local_engine(problem, options, call, frame = frame), frame)
}

# Text is coded as it appears. Sorted, "AA", "AG" and "GG" correlate as their allele counts do.
sort_text_levels <- function(table) {
  labelled <- which(table$declared == "discrete")
  table$storage$values[labelled] <- lapply(table$storage$values[labelled], function(column) {
    if (is.factor(column) || length(levels(column)) < 2) {
      return(column)
    }
    sorted <- order(enc2utf8(levels(column)), method = "radix")
    structure(recode(column, order(sorted)), levels = levels(column)[sorted])
  })
  table
}

open_factors <- function(engine, frame = parent.frame()) {
  opened <- run_engine(engine, cpp_open_factors)
  withr::defer(cpp_close_factors(opened$handle), frame)
  c(opened, list(engine = engine))
}

run_on_factors <- function(opened, binding, ..., span = c(1, 1)) {
  run_engine(opened$engine, binding, ..., span = span, handle = opened$handle)
}

# The final test of each row of `sets`; one column stands for main effects.
test_sets <- function(opened, model, sets, span = c(1, 1)) {
  tests <- run_on_factors(opened, cpp_test_sets, model, sets, span = span)
  log_p <- double(nrow(sets))
  live <- tests$statistic > 0
  kept <- lapply(tests, `[`, live)
  log_p[live] <- if (model$kind == "continuous") {
    stats::pf(kept$statistic, kept$df, kept$residual_df, lower.tail = FALSE, log.p = TRUE)
  } else {
    stats::pchisq(kept$statistic, kept$df, lower.tail = FALSE, log.p = TRUE)
  }
  list(statistic = tests$statistic, df = as.integer(tests$df), log_p = log_p)
}

# Best first. Copies of a feature differ by rounding error alone, and keep the order of the columns.
order_tests <- function(log_p, sets) {
  do.call(order, c(list(signif(log_p, 9)), split_matrix(sets), method = "radix"))
}
