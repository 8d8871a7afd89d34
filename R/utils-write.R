# Replaces `file` only once all of `bytes` are on the disk, so that neither a full disk nor an
# interrupt leaves half a file.
write_whole <- function(bytes, file, call) {
  force(bytes)
  # A link stays a link.
  target <- normalizePath(file, mustWork = FALSE)
  partial <- tempfile("partial-", dirname(target))
  on.exit(unlink(partial))
  problem <- rlang::catch_cnd(write_and_rename(bytes, partial, target), c("warning", "error"))
  if (!is.null(problem)) {
    hint <- if (file.exists(file)) "It was left as it was."
    abort_input(c("Can't write {.file {file}}.", x = "{conditionMessage(problem)}", i = hint), call)
  }
}

write_and_rename <- function(bytes, partial, target) {
  replaces <- file.exists(target)
  if (replaces && file.access(target, 2) != 0) stop("It is read-only.")
  if (!file.create(partial)) stop("Its folder takes no new file.")
  if (replaces) Sys.chmod(partial, file.mode(target), use_umask = FALSE)
  suppressWarnings(writeBin(bytes, partial))
  if (file.size(partial) != length(bytes)) stop("The disk, or your quota, is full.")
  file.rename(partial, target)
}

# Users' text, fit for a page or a graphics device. Bytes of no known encoding are shown as <f6>.
# In R Markdown, a line break in a name could end the block of raw HTML.
printable <- function(text) {
  gsub("[\r\n]", " ", iconv(enc2utf8(as.character(text)), "UTF-8", "UTF-8", sub = "byte"))
}
