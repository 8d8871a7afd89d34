# TuRF chooses `count` features on half of the rows, and they are tested on the other half. The
# result is that of test_features(), with `rank` and `screen`.
screen_and_test <- function(whole, count, permutations) {
  options <- whole$options
  call <- whole$call
  input <- whole$problem$input
  refuse_given_distances(options, call, "Leave out {.arg screen} or {.arg distance}.")
  close_engine(whole)
  screening <- utils::modifyList(options, list(methods = eval(formals(turf)$method)))
  testing <- utils::modifyList(options, list(engine = "threads"))
  is_screened <- halve_rows(whole$problem)
  first <- pose_half(input, screening, sort(whole$problem$rows[is_screened]), call)
  second <- pose_half(input, testing, sort(whole$problem$rows[!is_screened]), call)
  design <- permutation_design(second, testing, call)
  resolution <- check_resolution(design, count, permutations)

  # TuRF scores about ten times as many features as it is given, and a test costs as much as 500.
  spans <- split_span(c(0, 1), c(10 * length(whole$usable), 500 * count))
  chosen <- choose_by_turf(first, screening, whole, count, spans[[1]])
  engine <- local_engine(second, testing, call, whole)
  chosen <- sort(intersect(chosen, engine$usable))
  if (length(chosen) == 0) {
    abort_input("None of the features that {.arg screen} chose varies in the other rows.", call)
  }
  use_features(engine, chosen, scored = engine$usable)
  tested <- test_features(engine, chosen, design, permutations, resolution, spans[[2]])

  # The fit is of all rows, and reports the neighbours for each target.
  tested$pass$tally <- tested$pass$tally * length(whole$problem$targets) / length(second$targets)
  last <- is.na(tested$columns$p_value) + is_inert(whole$types)
  tested$columns$rank <- order(order_scores(tested$pass$scores, last))
  tested$test$screen <- list(
    features = length(chosen), candidates = length(whole$usable),
    rows_screened = length(first$rows), rows_tested = length(second$rows)
  )
  tested
}

choose_by_turf <- function(problem, options, whole, count, span) {
  engine <- local_engine(problem, options, whole$call, whole)
  defaults <- formals(turf)
  scores <- run_turf(engine, defaults$drop, max(count, defaults$keep), span)$pass$scores
  order_scores(scores, is_inert(engine$types))[seq_len(count)]
}

# Flags a random half of the problem's sorted rows. Matched sets stay whole; other rows are dealt in
# turn, so that both halves have their share of each level, outcome and of the targets.
halve_rows <- function(problem) {
  input <- problem$input
  rows <- problem$rows
  sets <- matched_sets(input, rows)
  if (!is.null(sets)) {
    return(sample(rep_len(c(TRUE, FALSE), max(sets)))[sets])
  }
  outcome <- if (input$kind == "continuous") integer(length(rows)) else outcome_groups(problem)
  dealt <- order(
    rows %in% input$targets, outcome, covariate_levels(input, rows), sample.int(length(rows))
  )
  order(dealt) %% 2 == 0
}

least_half <- 10

pose_half <- function(input, options, rows, call) {
  if (length(rows) < least_half || NROW(unique(unclass(input$y[rows]))) < 2) {
    abort_input(c(
      "{.arg screen} needs two halves of at least {least_half} rows that differ in outcome.",
      i = "Leave it out, to test every feature on all rows."
    ), call)
  }
  half <- pose_problem(input, options, rows)
  if (length(half$targets) == 0) {
    abort_input("{.arg screen} needs {.arg targets} in both halves of the rows.", call)
  }
  withCallingHandlers(check_residuals(half, call), multisurf_error = function(error) {
    abort_input("{.arg screen} leaves too little in half of the rows.", call, parent = error)
  })
  half
}
