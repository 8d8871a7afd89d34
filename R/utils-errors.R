# Every error the package raises: it has one class, and names the user's call.
# `message` is a cli template. Users' text enters by interpolation only, so it stays text.
abort_input <- function(message, call = rlang::caller_env(), .envir = parent.frame(),
                        class = NULL, ...) {
  cli::cli_abort(message, class = c(class, "multisurf_error"), ..., call = call, .envir = .envir)
}

# cli_inform() takes longer than a small fit does, so only lines with markup pay for cli's styling.
inform <- function(message, .envir = parent.frame()) {
  lines <- vapply(message, function(line) {
    fill <- if (grepl("{.", line, fixed = TRUE)) cli::format_inline else cli::pluralize
    fill(line, .envir = .envir)
  }, "", USE.NAMES = FALSE)
  rlang::inform(stats::setNames(lines, names(message)), class = "multisurf_message")
}

# Up to five names or values, quoted, for a message.
some <- function(values) {
  shown <- shorten(encodeString(as.character(utils::head(values, 5)), quote = "\""))
  more <- if (length(values) > 5) paste(" and", length(values) - 5, "more")
  paste0(paste(shown, collapse = ", "), more)
}

shorten <- function(text, width = 80) {
  ifelse(nchar(text) > width, paste0(substr(text, 1, width - 3), "..."), text)
}

# The one of `known` that `name` may be a slip for, or NULL.
closest <- function(name, known) {
  name <- encodeString(name)
  gaps <- utils::adist(name, encodeString(known), ignore.case = TRUE)
  if (any(gaps <= min(2, nchar(name) %/% 2))) known[which.min(gaps)]
}

# Users' text inside a template that is put together by pasting.
as_literal <- function(text) {
  gsub("([{}])", "\\1\\1", text)
}
