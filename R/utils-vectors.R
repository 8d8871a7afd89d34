# Numbers the distinct rows of some columns in order of appearance; NA is a value like any other.
group_numbers <- function(columns) {
  number <- function(values) match(values, unique(values))
  Reduce(function(a, b) number((a - 1) * max(0, b) + b), lapply(columns, number))
}

in_blocks <- function(values, size) {
  unname(split(values, (seq_along(values) - 1) %/% size))
}

clamp <- function(values, low, high) {
  pmin(pmax(values, low), high)
}
