# Checks of single-valued arguments. Each returns the value, or names the argument in an error.

is_number <- function(value) {
  is.numeric(value) && length(value) == 1 && !is.na(value)
}

is_within <- function(value, low, high) {
  is_number(value) && value >= low && value <= high
}

# `expected` is a cli template, read in `.envir`.
check_arg <- function(is_valid, arg, expected, call = rlang::caller_env(),
                      .envir = parent.frame()) {
  if (!is_valid) abort_input(sprintf("{.arg %s} must be %s.", arg, expected), call, .envir)
}

check_flag <- function(value, arg = rlang::caller_arg(value), call = rlang::caller_env()) {
  check_arg(rlang::is_bool(value), arg, "{.code TRUE} or {.code FALSE}", call)
  value
}

check_choice <- function(value, choices, arg = rlang::caller_arg(value),
                         call = rlang::caller_env()) {
  if (!is.character(value) || length(value) != 1 || is.na(match(value, choices))) {
    given <- if (rlang::is_string(value)) c(x = "It is {.val {value}}.")
    abort_input(c("{.arg {arg}} must be one of {toString(dQuote(choices, FALSE))}.", given), call)
  }
  value
}

check_count <- function(value, min = 1, arg = rlang::caller_arg(value),
                        call = rlang::caller_env()) {
  is_count <- is_number(value) && is.finite(value) && value >= min && value == round(value)
  check_arg(is_count, arg, "a whole number, at least {min}", call)
  value
}

# How many to show or keep, where Inf means all.
check_limit <- function(value, min = 0, arg = rlang::caller_arg(value),
                        call = rlang::caller_env()) {
  if (identical(value, Inf)) value else check_count(value, min, arg, call)
}

check_share <- function(value, arg = rlang::caller_arg(value), call = rlang::caller_env()) {
  check_arg(is_within(value, 0, 1) && value > 0, arg, "a number above 0 and at most 1", call)
  value
}

check_positive <- function(value, arg = rlang::caller_arg(value), call = rlang::caller_env()) {
  check_arg(is_number(value) && value > 0, arg, "a number above 0", call)
  value
}

seconds_in <- c(year = 365 * 24, week = 7 * 24, day = 24, hour = 1) * 3600

# Refuses work that is estimated to take longer than `limit`, or `repeats` a step in R too often.
# `what` starts the sentence and `hint` says what to change: cli templates, read in `.envir`.
check_duration <- function(seconds, what, hint, call = rlang::caller_env(),
                           .envir = parent.frame(), limit = "week", repeats = 1, most = 1e7) {
  is_long <- seconds > seconds_in[[limit]]
  if (is_long || repeats > most) {
    lengths <- seconds / seconds_in[c("year", "day", "hour")]
    length <- lengths[c(which(lengths >= 2), 3)[1]]
    problem <- sprintf(
      "%s would take about %s %ss, and the limit is %s.",
      what, format(signif(length, 2), big.mark = ","), names(length),
      if (is_long) paste("a", limit) else with_commas(most)
    )
    abort_input(c(problem, i = hint), call, .envir)
  }
}
