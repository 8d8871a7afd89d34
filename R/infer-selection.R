# Features that were chosen by an outcome look tied to it, even if they are noise. So
# select_features() marks its result with the fit's fingerprint, and relief_test() looks for it.

column_key <- function(table, place) {
  storage <- subset_storage(table$storage, place)
  pattern_key(if (storage$kind == "list") storage$values[[1]] else cpp_read(storage))
}

# A hash of where `values` repeat or, if they seldom do, rise. Recoding and rescaling keep it.
pattern_key <- function(values) {
  if (is.character(values)) {
    values <- trim_text(values)
    values <- match(values, values)
  }
  rlang::hash(cpp_pattern(values))
}

# `taken` has the fit's features at `places` first. Fits from version 0.1.0 have no fingerprint.
mark_selection <- function(taken, fit, places, call) {
  known <- fit$fingerprint
  if (is.null(known) || length(places) == sum(!is_inert(fit$features$type))) {
    return(taken)
  }
  are_columns <- !anyNA(fit$features$column[places])
  best <- if (are_columns) column_names(taken, call)[match(known$place, places)] else NA
  mark <- c(known$outcome, best, known$values)
  # After `attr<-`, data.table would warn of a copy.
  if (data.table::is.data.table(taken)) {
    return(data.table::setattr(taken, "selected_by", mark)[])
  }
  `attr<-`(taken, "selected_by", mark)
}

# `given` lists the arguments that may hold the data, and `instead` says what to do with all of it.
refuse_selected <- function(given, input, instead, call) {
  for (mark in lapply(given, attr, "selected_by", exact = TRUE)) {
    if (!identical(mark[1], input$origin$outcome_key)) next
    best <- match(mark[2], input$table$names)
    if (is.na(best) || column_key(input$table, best) == mark[3]) {
      abort_input(c(
        "{.fn select_features} chose these features by this same outcome, so they can't be tested.",
        x = "Features that were chosen from pure noise would be found too.",
        i = paste("Give all features, with", instead)
      ), call)
    }
  }
}
