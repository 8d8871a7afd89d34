// Loads, stores and masks.

constexpr double kTwoTo52 = 0x1p52;
constexpr Word kLowHalf = 0xffffffff;

MULTISURF_INLINE Reals load(const double* from) {
  Reals vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

MULTISURF_INLINE Words load(const void* from) {
  Words vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

// GCC would load a vector again for each instruction that uses it.
MULTISURF_INLINE Reals load_once(const double* from) {
  Reals vector = load(from);
#ifdef __x86_64__
  __asm__("" : "+v"(vector));
#endif
  return vector;
}

MULTISURF_INLINE void store(double* to, Reals vector) { std::memcpy(to, &vector, sizeof vector); }
MULTISURF_INLINE void store(Word* to, Words vector) { std::memcpy(to, &vector, sizeof vector); }
MULTISURF_INLINE void add_to(double* to, Reals vector) { store(to, load(to) + vector); }

// The address may be past the end of its array, which pointer arithmetic may not be.
MULTISURF_INLINE void prefetch(const void* from, size_t bytes_ahead) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(from) + bytes_ahead;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);
}

MULTISURF_INLINE Reals broadcast(double value) { return value - Reals{}; }
MULTISURF_INLINE Words broadcast(Word value) { return value | Words{}; }

MULTISURF_INLINE Words bits_of(Reals values) { return reinterpret_cast<Words>(values); }
MULTISURF_INLINE Reals reals_of(Words bits) { return reinterpret_cast<Reals>(bits); }

MULTISURF_INLINE Mask defined(Reals values) { return equal(values, values); }
MULTISURF_INLINE Reals absolute(Reals values) { return reals_of(bits_of(values) & ~Word{0} >> 1U); }

// |a - b|, or next to nothing where one of them is kFarGap: its exponent loses its top bit.
MULTISURF_INLINE Reals observed_diff(Reals a, Reals b) {
  return reals_of(bits_of(a - b) & ~Word{0} >> 2U);
}

// Where a vector of rows starts in a panel whose groups of rows are `group_size` apart.
constexpr size_t panel_place(size_t row, size_t group_size) {
  return row / kRowGroup * group_size + row % kRowGroup;
}

// Exact below 2^52; neither SSE2 nor AVX2 converts 64-bit integers.
MULTISURF_INLINE Reals to_reals(Words counts) {
  return reals_of(counts | bits_of(broadcast(kTwoTo52))) - kTwoTo52;
}

MULTISURF_INLINE double sum_lanes(Reals values) {
  double sum = 0;
  MULTISURF_UNROLL
  for (size_t lane = 0; lane < kLanes; ++lane) sum += values[lane];
  return sum;
}
