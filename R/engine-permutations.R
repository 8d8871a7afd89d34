# The R side of the engine's permutation test. `design` is from permutation_design().

# Links each row with its neighbours, for count_exceedances(), and gives the test's `main_share`.
start_permutations <- function(engine, design, span = c(0, 0)) {
  selected_features(engine)
  run_engine(engine, cpp_start_permutations, neighbour_question(engine), design, span = span)
}

# For `columns`, how many of the permutations after the first `done`, up to `end`, reach the
# observed statistic. A column's first batch has `done = 0`.
count_exceedances <- function(engine, columns, done, end, span = c(0, 0)) {
  run_engine(engine, cpp_exceedances, columns, done + 1, end + 1, span = span)
}

# The method's neighbours, without the outcome: all rows are one class. A rule that takes k rows
# from each class takes as many of the nearest. Every radius is the target's own: one radius for all
# fills the far sets with outlying rows, which favours noise.
neighbour_question <- function(engine) {
  problem <- engine$problem
  rows <- length(problem$rows)
  asked <- question(engine, comparison = new_comparison(rep(1, rows), NULL))
  if (engine$options$methods %in% names(count_methods)) {
    groups <- if (asked$family == "regression") 1 else max(2, length(problem$classes))
    asked[c("family", "k", "decay")] <- list(
      "nearest", min(groups * asked$k, rows), groups * asked$decay
    )
  }
  if (asked$family == "global") asked$family <- "local"
  replace(asked, "published", FALSE)
}
