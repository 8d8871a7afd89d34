// From levels to marks, and from those to counts.

constexpr size_t kBlockWidth = 8 * sizeof(Words);
constexpr size_t kMarkWords = kBlockWidth / kMarkBits;

void mark_level(const Level* __restrict levels, size_t count, Level level, unsigned bit,
                std::uint32_t* __restrict marks) {
  // With a fixed length, even -O2 vectorises this.
  for (size_t first = 0; first < count; first += kWordBits) {
    for (size_t row = 0; row < kWordBits; ++row)
      marks[first + row] |= static_cast<std::uint32_t>(levels[first + row] == level) << bit;
  }
}

struct MarkedRows {
  const std::uint32_t* marks;
  size_t stride;
  const Row* rows;

  MULTISURF_INLINE Words operator()(size_t index) const {
    return load(marks + rows[index] * stride);
  }
};

// Byte k of 32-bit word w in vector j of the result counts bit 8 k + j of that word.
MULTISURF_INLINE void count_run(const MarkedRows& rows, size_t count, std::uint8_t* counts) {
  // An initialiser would clear them in memory.
  Words counters[8];
  MULTISURF_UNROLL
  for (size_t j = 0; j < 8; ++j) counters[j] = Words{};
  size_t index = 0;
  for (; index + 16 <= count; index += 16) ripple<4>(counters, add_tree<4>(counters, rows, index));
  if (index < count) ripple<3>(counters, add_tree<3>(counters, rows, index));
  transpose_squares<8>(counters);
  MULTISURF_UNROLL
  for (size_t j = 0; j < 8; ++j) {
    const Words bytes = counters[j];
    std::memcpy(counts + j * sizeof bytes, &bytes, sizeof bytes);
  }
}

void count_runs(const PartnerBlock& block, const AnchorRows& anchor, size_t begin, size_t end,
                std::uint8_t* counts) {
  const size_t planes = block.planes();
  const size_t runs = anchor.first_run[anchor.cells() + 1];
  for (size_t index = 0; index < runs; ++index) {
    const RowRun run = anchor.runs[index];
    if (run.first_row < begin || run.first_row >= end) continue;
    for (size_t plane = 0; plane < planes; ++plane) {
      count_run({block.marks + plane * kMarkWords, planes * kMarkWords, anchor.rows + run.place},
                run.count, counts + (index * planes + plane) * kBlockWidth);
    }
  }
}
