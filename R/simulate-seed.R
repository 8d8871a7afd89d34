# Runs `code` on its own stream of random numbers, whatever generator the caller or a parallel
# worker uses, and leaves the caller's stream as it was.
with_seed <- function(seed, code) {
  withr::with_seed(seed, code, "Mersenne-Twister", "Inversion", "Rejection")
}

# A seed that depends on these values alone, on any platform and version of R.
derive_seed <- function(...) {
  bytes <- as.integer(charToRaw(enc2utf8(paste(..., sep = "/"))))
  Reduce(function(seed, byte) (seed * 48271 + byte) %% .Machine$integer.max, bytes, 1)
}

draw_seed <- function() {
  sample.int(.Machine$integer.max, 1)
}
