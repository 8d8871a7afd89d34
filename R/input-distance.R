check_distance <- function(distance, call) {
  if (is.character(distance)) {
    check_choice(distance, c("manhattan", "euclidean"), "distance", call)
  } else if (!inherits(distance, "dist")) {
    abort_input(c(
      "{.arg distance} must be {.val manhattan}, {.val euclidean} or a {.cls dist}.",
      i = "For a matrix of distances, use {.fn as.dist}."
    ), call)
  }
}

# For the methods that work by changing the distances from pass to pass.
refuse_given_distances <- function(options, call = rlang::caller_env(),
                                   instead = "Use {.fn relief_score}.") {
  if (inherits(options$distance, "dist")) {
    abort_input(c(
      "A {.arg distance} that is given can't change, so every pass would give the same scores.",
      i = instead
    ), call)
  }
}

# The user's own distances, for the engine to read in place. NA means that a pair has none.
given_distances <- function(options, table, call) {
  distance <- options$distance
  size <- table$storage$size
  is_valid <- is.numeric(distance) && length(distance) == size * (size - 1) / 2
  check_arg(is_valid, "distance", "a {.cls dist} over the data's {size} rows", call)
  if (!is.null(options$feature_weights)) {
    abort_input("{.arg feature_weights} can't change a {.arg distance} that is given.", call)
  }
  check_sample_order(attr(distance, "Labels"), table, "distance", call)
  largest <- max(distance, 0, na.rm = TRUE)
  is_valid <- !largest %in% c(0, Inf) && min(distance, na.rm = TRUE) >= 0
  check_arg(is_valid, "distance", "finite, never negative, and not all 0", call)
  list(values = distance, largest = largest)
}
