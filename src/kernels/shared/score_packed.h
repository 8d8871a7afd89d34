// Counts of mismatches between a target and its neighbours, in bit-sliced counters.

// Bits that are counted side by side: the mismatches, the observed values, or both in that order.
template <size_t Size>
struct Counted {
  Words of[Size];
};

template <size_t Size>
MULTISURF_INLINE Counted<Size> add_pair(Counted<Size>& plane, Counted<Size> a, Counted<Size> b) {
  MULTISURF_UNROLL
  for (size_t i = 0; i < Size; ++i) a.of[i] = add_pair(plane.of[i], a.of[i], b.of[i]);
  return a;
}

template <size_t Size>
MULTISURF_INLINE Counted<Size> add_one(Counted<Size>& plane, Counted<Size> bits) {
  MULTISURF_UNROLL
  for (size_t i = 0; i < Size; ++i) bits.of[i] = add_one(plane.of[i], bits.of[i]);
  return bits;
}

constexpr size_t kCounterDepth = 4;
constexpr size_t kCounterBatch = size_t{1} << kCounterDepth;
constexpr size_t kByteBatch = 15 * kCounterBatch;  // a count of these fits in eight planes
constexpr size_t kShortBatch = 256 * kByteBatch;   // and of these, in sixteen bits

template <size_t Planes, bool Sums, bool Masses>
struct ColumnCounter {
  static constexpr size_t kSize = Sums && Masses ? 2 : 1;
  using Bits = Counted<kSize>;

  // A count for each bit of a vector: the latest in planes, and the rest in shorts. Bit 16 s + k
  // is counted in short s of shorts[k].
  struct Counters {
    Bits planes[8];
    Words shorts[kSize][16];
  };

  // The bits of a run's neighbours, and none from `end` on if it is Padded.
  template <bool Padded>
  struct Source {
    const PackedRows<Planes>& strip;
    const Row* rows;
    size_t end;

    MULTISURF_INLINE Bits operator()(size_t k) const {
      Bits bits{};
      if (Padded && k >= end) return bits;
      if (Sums) bits.of[0] = strip.template mismatches<Masses>(rows[k]);
      if (Masses) bits.of[kSize - 1] = strip.observed(rows[k]);
      return bits;
    }
  };

  const Word* strip;
  size_t used_bits;  // in each word
  size_t part;       // the first word
  const RunSums* runs;
  Counters* counters;

  // Moves one count's planes to its shorts, and those to its sums if they are full or `last`.
  MULTISURF_INLINE void empty(const Bits* all, size_t which, Words has_value, size_t index,
                              size_t done, bool last) const {
    constexpr Word kEvenBytes = 0x00ff00ff00ff00ff;
    Words planes[8];
    MULTISURF_UNROLL
    for (size_t plane = 0; plane < 8; ++plane) planes[plane] = all[plane].of[which] & has_value;
    transpose_squares<8>(planes);
    Words* kept = counters[index].shorts[which];
    Words shorts[16];
    MULTISURF_UNROLL
    for (size_t k = 0; k < 16; ++k) shorts[k] = (planes[k % 8] >> k / 8 * 8) & kEvenBytes;
    if ((done - 1) % kShortBatch >= kByteBatch) {
      MULTISURF_UNROLL
      for (size_t k = 0; k < 16; ++k) shorts[k] += kept[k];
    }
    if (!last && done % kShortBatch != 0) {
      MULTISURF_UNROLL
      for (size_t k = 0; k < 16; ++k) kept[k] = shorts[k];
      return;
    }
    const auto& [run, out] = runs[index];
    const bool mismatches = Sums && which == 0;
    double* sums = (mismatches ? out.sums : out.masses) + part;
    const Reals weight = broadcast(mismatches ? run.weight : run.membership);
    for (size_t shift = 0; shift < used_bits; shift += 16) {
      MULTISURF_UNROLL
      for (size_t k = 0; k < 16; ++k)
        add_to(sums + (shift + k) * kStripWords, to_reals((shorts[k] >> shift) & 0xffffU) * weight);
    }
  }

  MULTISURF_INLINE size_t operator()(size_t index, size_t done, size_t end_row) const {
    const Neighbours& run = runs[index].run;
    const size_t count = run.count;
    const size_t stop = std::min(count, done - done % kByteBatch + kByteBatch);
    const PackedRows<Planes> rows(strip + part, run.target);
    const Source<false> whole{rows, run.rows, stop};
    const bool fresh = done % kByteBatch == 0;
    Bits planes[8];
    MULTISURF_UNROLL
    for (size_t plane = 0; plane < 8; ++plane)
      planes[plane] = fresh ? Bits{} : counters[index].planes[plane];
    for (; done + kCounterBatch <= stop && whole.rows[done] < end_row; done += kCounterBatch) {
      prefetch(whole.rows + done, kChunkRows * sizeof(Row));
      ripple<kCounterDepth>(planes, add_tree<kCounterDepth>(planes, whole, done));
    }
    if (done + kCounterBatch <= stop) {
      MULTISURF_UNROLL
      for (size_t plane = 0; plane < 8; ++plane) counters[index].planes[plane] = planes[plane];
      return done;
    }
    if (done < stop) {
      const Source<true> rest{rows, run.rows, stop};
      ripple<kCounterDepth>(planes, add_tree<kCounterDepth>(planes, rest, done));
    }
    const Words has_value = Masses ? rows.observed(run.target) : ~Words{};
    MULTISURF_UNROLL
    for (size_t which = 0; which < kSize; ++which)
      empty(planes, which, has_value, index, stop, stop == count);
    return stop;
  }
};

template <size_t Planes, bool Sums, bool Masses>
void count_columns(const Packed& strip, const RunSums* runs, size_t count, size_t step) {
  using Counter = ColumnCounter<Planes, Sums, Masses>;
  typename Counter::Counters counters[kMaxRuns];
  for (size_t part = 0; part < used_words(strip); part += kLanes) {
    sweep(runs, count, step,
          Counter{strip.words, std::min(strip.features, +kWordBits), part, runs, counters});
  }
}

// Counters take whatever all the neighbours of a run weigh alike in, and lookups the rest.
template <size_t Planes>
void score_planes(const Packed& strip, const RunSums* runs, size_t count, size_t step) {
  const bool gaps = runs->out.masses != nullptr;
  RunSums plain[kMaxRuns];
  RunSums plain_masses[kMaxRuns];
  size_t plain_count = 0;
  size_t mass_count = 0;
  for (const RunSums* at = runs; at != runs + count; ++at) {
    if (at->run.factors == nullptr) {
      plain[plain_count++] = *at;
      continue;
    }
    look_up_run(strip, at->run, at->out);
    if (at->run.row_weights == nullptr) plain_masses[mass_count++] = *at;
  }
  if (!gaps) return count_columns<Planes, true, false>(strip, plain, plain_count, step);
  count_columns<Planes, true, true>(strip, plain, plain_count, step);
  count_columns<Planes, false, true>(strip, plain_masses, mass_count, step);
}

void score_packed(const Packed& strip, const RunSums* runs, size_t count, size_t step) {
  if (strip.code_planes == kFewPlanes) return score_planes<kFewPlanes>(strip, runs, count, step);
  score_planes<kManyPlanes>(strip, runs, count, step);
}
