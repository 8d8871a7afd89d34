# A pass scores the features in use by one method. It gives `scores`, 0 for the other features; a
# `tally` of what the neighbourhoods were like; and, `by_class`, a matrix of `class_scores`.
score_pass <- function(engine, method = engine$options$methods[1], span = c(0, 1),
                       k = engine$options[["k"]], by_class = engine$options$by_class) {
  comparisons <- comparisons_for(engine$problem, method)
  if (length(comparisons) == 1 && !by_class) {
    return(score_question(engine, question(engine, method, comparisons[[1]], k), span))
  }
  own <- seq_along(comparisons)
  classes <- engine$problem$classes
  # Two classes are each other's rest, and covariates already take each class by itself.
  if (by_class && length(classes) > 2 && length(own) == 1) {
    whole <- comparisons[[1]]
    against_rest <- function(class) new_comparison(whole$values, whole$weights, focus = class)
    comparisons <- c(comparisons, lapply(unique(whole$values), against_rest))
  }
  passes <- Map(function(comparison, span) {
    score_question(engine, question(engine, method, comparison, k), span)
  }, comparisons, split_span(span, rep(1, length(comparisons))))
  pass <- mean_pass(passes[own])
  if (by_class) {
    scores <- lapply(utils::tail(passes, length(classes)), `[[`, "scores")
    pass$class_scores <- matrix(unlist(scores), length(pass$scores), length(classes))
  }
  pass
}

# RReliefF takes a quantity's own values, even where other methods take its residuals.
comparisons_for <- function(problem, method) {
  if (method != "rrelieff") {
    return(problem$comparisons)
  }
  list(threshold_comparison(problem$input$y[problem$rows], problem$input$weights[problem$rows]))
}

score_question <- function(engine, question, span) {
  if (!has_targets(question$weights, question$targets)) {
    tally <- c(hits = 0, misses = 0, topped_up = 0, one_sided = 0)
    return(list(scores = double(length(engine$types)), tally = tally))
  }
  pass <- if (engine$options$engine == "future") {
    score_on_workers(engine, question, span)
  } else {
    totals <- score_part(engine, question, question$targets, double(), span)
    list(scores = cpp_finish(totals$terms), tally = totals$tally)
  }
  if (engine$discrete_scale != 1) {
    pass$scores <- pass$scores * ifelse(engine$types == "discrete", engine$discrete_scale, 1)
  }
  pass
}

# Roughly how long a pass takes on these shares of the rows and the usable features. It is only for
# refusing absurd requests.
pass_seconds <- function(engine, row_share = 1, feature_share = 1) {
  problem <- engine$problem
  counts <- engine$counts
  pairs <- row_share^2 * length(problem$rows) * length(problem$targets)
  each <- 2e-9 + feature_share * (2e-12 * counts[["discrete"]] + 5e-11 * counts[["continuous"]])
  length(problem$comparisons) * (3e-4 + pairs * each / count_cores(engine$options))
}

mean_pass <- function(passes) {
  lapply(stats::setNames(nm = names(passes[[1]])), function(part) {
    Reduce(`+`, lapply(passes, `[[`, part)) / length(passes)
  })
}
