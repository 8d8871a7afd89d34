# Fills in the defaults, and checks all that can be checked without the data. The result also has
# the `methods`, of which there may be `several`.
complete_options <- function(given, method, call = rlang::caller_env(), several = FALSE) {
  methods <- check_methods(method, several, call)
  options <- option_defaults
  if (length(given) > 0) check_option_names(rlang::names2(given), names(options), call)
  for (name in names(given)) {
    if (!is.null(given[[name]]) || !name %in% may_be_null) {
      check_option(given[[name]], name, methods, call)
      options[name] <- given[name]
    }
  }
  if (is.null(options$balance)) options$balance <- !options$published
  options$worker_threads <- options$threads
  options$threads <- thread_count(options$threads, call)
  options$methods <- methods
  options
}

check_option <- function(value, name, methods, call) {
  if (name %in% names(method_options)) check_method_takes(name, methods, call)
  switch(name,
    published = ,
    by_class = ,
    balance = ,
    progress = check_flag(value, name, call),
    decay = ,
    max_memory = check_positive(value, name, call),
    k = check_k(value, call = call),
    miss_weights = check_choice(value, c("share", "prior"), name, call),
    outcome = check_choice(value, c("auto", "class", "continuous"), name, call),
    hits = check_choice(value, c("sign", "threshold"), name, call),
    scaling = check_choice(value, c("range", "rank"), name, call),
    distance = check_distance(value, call),
    ramp = if (!identical(value, "auto")) {
      check_arg(rlang::is_bool(value), name, "{.code TRUE}, {.code FALSE} or {.val auto}", call)
    },
    engine = if (check_choice(value, c("threads", "future"), name, call) == "future") {
      rlang::check_installed("future", "for `engine = \"future\"`.", call = call)
    }
  )
}

check_option_names <- function(given, known, call) {
  if (any(given == "")) {
    abort_input("There is an unnamed argument too many. Give options by name.", call)
  }
  unknown <- given[!given %in% known]
  if (length(unknown) > 0) {
    hint <- if ("published" %in% known) misplaced_options[[unknown[1]]]
    hint <- hint %||% sprintf("Did you mean {.arg %s}?", closest(unknown[1], known))
    abort_input(c("There is no argument {.arg {unknown[1]}}.", i = hint), call)
  }
  if (anyDuplicated(given)) {
    abort_input("{.arg {given[anyDuplicated(given)]}} is given twice.", call)
  }
}

# Arguments that only some of the scoring functions have.
misplaced_options <- list(
  method = "To choose a method by name, use {.fn relief_score}.",
  star = "Choose a star method by name, as in {.code method = \"multisurf_star\"}."
)

check_method_takes <- function(option, methods, call, arg = option) {
  users <- method_options[[option]]
  if (!any(methods %in% users)) {
    abort_input(c(
      "{method_labels(methods)} cannot use {.arg {arg}}.",
      i = "Leave it out, or use one of the methods {.val {users}}."
    ), call)
  }
}

check_k <- function(k, arg = "k", call = rlang::caller_env()) {
  valid <- is_number(k) && all(k > 0, is.finite(k), k < 1 | k == round(k))
  check_arg(valid, arg, "a whole number above 0, or a share between 0 and 1", call)
  k
}

neighbour_count <- function(k, rows) {
  if (k < 1) max(1, floor(k * rows / 2)) else k
}

check_options_suit_input <- function(options, input, call) {
  if (options$by_class && input$kind != "class") {
    abort_input("{.arg by_class} needs an outcome that is classes.", call)
  }
  has <- c(
    covariates = !is.null(input$covariates), "a survival outcome" = input$kind == "survival",
    weights = !is.null(input$weights), "`hits = \"sign\"`" = identical(options$hits, "sign")
  )
  if ("rrelieff" %in% options$methods && any(has)) {
    abort_input(c("RReliefF cannot use {names(has)[has]}.", i = "Use {.fn relieff}."), call)
  }
  if (identical(options$hits, "threshold") && any(has[1:2])) {
    abort_input(c(
      "{.code hits = \"threshold\"} cannot use {names(which(has[1:2]))}.",
      i = "Leave {.arg hits} out."
    ), call)
  }
  if (has[["covariates"]]) check_design_size(input, options$max_memory, call)
}
