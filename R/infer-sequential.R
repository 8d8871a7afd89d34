# Permutes in growing batches, and drops a feature at the end of one once enough permutations have
# reached its statistic (Besag and Clifford 1991).
#
# The p-values are valid for any limit that never rises. Take the first batch end t at which
# limit(t) / (t + 1) <= alpha. No feature dropped before t has p <= alpha, and any other that ends
# with p <= alpha had (exceedances + 1) / (t + 1) <= alpha at t, which has at most that chance.
#
# `features` counts all that are tested, here or not. The result's `most` is how many permutations
# any feature could have, and `least` the p-value that an early end gave to those that were left.
sequential_test <- function(engine, active, permutations, span = c(0, 1),
                            features = length(active)) {
  most <- permutations %||% default_permutations(features)
  exceedances <- numeric(length(engine$types))
  p_value <- rep(NA_real_, length(exceedances))
  done <- spent <- least <- 0
  for (end in batch_ends(most)) {
    costs <- batch_costs(done, length(active), features, permutations)
    spans <- split_span(span, c(spent, costs[1], sum(costs[-1])))
    exceedances[active] <- exceedances[active] +
      count_exceedances(engine, active, done, end, spans[[2]])
    spent <- spent + costs[1]
    done <- end
    p_value[active] <- (exceedances[active] + 1) / (done + 1)
    limit <- exceedance_limit(done, features)
    active <- active[exceedances[active] < limit]
    if (length(active) == 0) break
    # This stop depends on the data, so the features left are charged all that they might have.
    cautious <- replace(p_value, active, limit / (done + 1))
    may_stop <- all(is.null(permutations), done >= least_permutations, done < most)
    if (may_stop && max(stats::p.adjust(cautious, "BH")[active]) <= settled_fdr) {
      p_value <- cautious
      least <- limit / (done + 1)
      break
    }
  }
  list(
    p_value = p_value, permutations = done, unbeaten = active[exceedances[active] == 0],
    least = least, most = if (least > 0) done else most
  )
}

least_permutations <- 2000
settled_fdr <- 0.01

# A lone true feature passes FDR 0.05 even if one permutation reaches its statistic.
default_permutations <- function(features) {
  max(5 * least_permutations, 40 * features)
}

# The engine takes 64 arrangements at a time, and the first is the observed one.
batch_ends <- function(most) {
  ends <- 64 * unique(round(1.4^seq(0, ceiling(log(most, 1.4))))) - 1
  c(ends[ends < most], most)
}

# Some feature in pure noise has a p-value near 1 / features. A limit that stayed high would spend
# most of the time on that one.
exceedance_limit <- function(done, features) {
  affordable <- min(100, max(20, 2e4 %/% features))
  pmin(affordable, pmax(5, ceiling(2 * max(features, 1e4) / done)))
}

# For the progress bar, what each batch after `done` should cost, in permutations of one feature. Of
# the features that are `left`, those beyond what chance would leave are taken to last to the end.
batch_costs <- function(done, left, features, permutations) {
  ends <- batch_ends(permutations %||% default_permutations(features))
  starts <- c(done, utils::head(ends[ends > done], -1))
  smallest <- exceedance_limit(starts, features) / (starts + 1)
  by_chance <- features * pmin(1, smallest)
  lasting <- max(0, left - by_chance[1] - 2 * sqrt(by_chance[1]))
  active <- c(left, pmin(left, lasting + by_chance[-1]))
  settled <- is.null(permutations) & starts >= least_permutations &
    by_chance <= settled_fdr * active
  runs <- cumsum(c(FALSE, settled[-1])) == 0
  # Shuffling costs as much as four features, and centring a feature as much as 30 permutations.
  runs * ((ends[ends > done] - starts) * (active + 4 * pmin(active, 1)) + 30 * active)
}

# Refuses a number of permutations that nobody could wait for, after timing some on one `column`.
check_permutations <- function(engine, column, permutations) {
  for (count in 64 * 4^(1:8)) {
    seconds <- system.time(count_exceedances(engine, column, 0, count - 1), FALSE)[["elapsed"]]
    if (seconds > 0.1) break
  }
  check_duration(
    seconds / count * permutations, "For each true feature, {format(permutations)} permutations",
    "Lower {.arg permutations}, or leave it out.", engine$call,
    repeats = permutations, most = 1e10
  )
}
