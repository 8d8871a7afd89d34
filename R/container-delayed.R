# Bioconductor's delayed matrices. Only R can read them, and the engine's threads never call R, so
# they are first brought into memory, a block at a time.

#' @export
as_storage.DelayedMatrix <- function(x, transposed, max_memory, call) { # nolint
  if (length(x) == 0 || !DelayedArray::type(x) %in% c("double", "integer", "logical")) {
    return(as_storage(as.matrix(x), transposed, max_memory, call))
  }
  # A block is dense, and each delayed operation copies it.
  cells <- max(nrow(x), min(2e6, length(x), (max_memory %||% Inf) / 400))
  blocks <- in_blocks(seq_len(ncol(x)), cells %/% nrow(x))
  read <- if (DelayedArray::is_sparse(x)) read_sparse_blocks else read_dense_blocks
  values <- read(x, blocks, function(bytes, expected = bytes) {
    if (isTRUE(bytes + 40 * cells >= max_memory)) {
      check_room_to_copy(expected + 40 * cells, "Reading a delayed matrix", max_memory, call)
    }
  })
  storage <- as_storage(values, transposed, NULL, call)
  storage$copied <- sum(storage$copied, utils::object.size(values))
  storage
}

#' @export
column_names.DelayedMatrix <- function(data, call) { # nolint: object_name_linter.
  colnames(data) %||% cpp_default_names(ncol(data))
}

read_dense_blocks <- function(x, blocks, check_room) {
  type <- DelayedArray::type(x)
  check_room(length(x) * if (type == "double") 8 else 4)
  values <- matrix(vector(type, 1), nrow(x), ncol(x))
  for (block in blocks) values[, block] <- read_block(x, block)
  values
}

read_sparse_blocks <- function(x, blocks, check_room) {
  bytes <- 0
  for (index in seq_along(blocks)) {
    read <- max(blocks[[index]])
    blocks[[index]] <- methods::as(read_block(x, blocks[[index]]), "CsparseMatrix")
    # Joining the blocks, and transposing the result, each copy them.
    bytes <- bytes + 3 * sparse_bytes(blocks[[index]])
    check_room(bytes, expected = bytes * ncol(x) / read)
  }
  join_columns(blocks)
}

read_block <- function(x, columns) {
  # R would let the earlier blocks pile up, in proportion to all else that it holds.
  gc(full = FALSE)
  DelayedArray::extract_array(x, list(NULL, columns))
}

# By halves, because cbind() copies all that it has so far for each further sparse matrix.
join_columns <- function(blocks) {
  if (length(blocks) == 1) {
    return(blocks[[1]])
  }
  half <- seq_len(length(blocks) %/% 2)
  methods::cbind2(join_columns(blocks[half]), join_columns(blocks[-half]))
}
