// Weighted sums over packed features, a lane a feature. A table holds the sum of every subset of
// four rows' weights, and the bits of those rows pick one.

constexpr size_t kLookupRows = 4;
constexpr size_t kSubsets = size_t{1} << kLookupRows;
constexpr size_t kWordLookups = kWordBits / kLookupRows;

// Collects groups of rows, so that a sum stays in its register for many of them.
class Lookups {
 public:
  // `sums` are those of a vector of the strip's words.
  MULTISURF_INLINE Lookups(const Packed& strip, double* sums)
      : bits_(std::min(strip.features, +kWordBits)), sums_(sums) {}

  // Adds weight(k) to the features whose bits(k) are set, for a group of `rows` from `first` on.
  template <typename Bits, typename Weight>
  MULTISURF_INLINE void add(size_t first, size_t rows, const Bits& bits, const Weight& weight) {
    static constexpr double kMembers[][kSubsets / 2] = {
        {0, 1, 0, 1, 0, 1, 0, 1}, {0, 0, 1, 1, 0, 0, 1, 1}, {0, 0, 0, 0, 1, 1, 1, 1}};
    Words picks[kLookupRows];
    double weights[kLookupRows];
    MULTISURF_UNROLL
    for (size_t k = 0; k < kLookupRows; ++k) {
      picks[k] = k < rows ? bits(first + k) : Words{};
      weights[k] = k < rows ? weight(first + k) : 0;
    }
    transpose_squares<kLookupRows>(picks);
    Group& group = groups_[size_];
    MULTISURF_UNROLL
    for (size_t k = 0; k < kLookupRows; ++k) group.picks[k] = picks[k];
    MULTISURF_UNROLL
    for (size_t at = 0; at < kSubsets / 2; at += kLanes) {
      const Reals sums = load(kMembers[0] + at) * weights[0] + load(kMembers[1] + at) * weights[1] +
                         load(kMembers[2] + at) * weights[2];
      store(group.table + at, sums);
      store(group.table + kSubsets / 2 + at, sums + weights[3]);
    }
    if (++size_ == kMostGroups) flush();
  }

  __attribute__((noinline)) void flush() {
    // As in the distances, sums go through the multipliers.
    constexpr double kFactor = kFused ? 2 : 1;
    for (size_t bit = 0; bit < kLookupRows; ++bit) {
      Reals totals[kWordLookups];
      MULTISURF_UNROLL
      for (Reals& total : totals) total = Reals{};
      for (const Group* group = groups_; group != groups_ + size_; ++group) {
        MULTISURF_UNROLL
        for (size_t at = 0; at < kWordLookups; ++at) {
          totals[at] += look_up(group->table, group->picks[bit], at * kLookupRows) * kFactor;
        }
      }
      MULTISURF_UNROLL
      for (size_t at = 0; at < kWordLookups; ++at) {
        const size_t place = at * kLookupRows + bit;
        if (place < bits_) add_to(sums_ + place * kStripWords, totals[at] * (1 / kFactor));
      }
    }
    size_ = 0;
  }

 private:
  struct Group {
    Words picks[kLookupRows];  // those of bit 4 a + b are the four bits from 4 a on, in picks[b]
    double table[kSubsets];
  };
  static constexpr size_t kMostGroups = 32;

  Group groups_[kMostGroups];
  size_t size_ = 0;
  size_t bits_;  // in use, in each word
  double* sums_;
};

template <typename Visit>
MULTISURF_INLINE void for_each_group(size_t count, const Visit& visit) {
  size_t first = 0;
  for (; first + kLookupRows <= count; first += kLookupRows) visit(first, kLookupRows);
  if (first < count) visit(first, count - first);
}

// Adds a run's sums by its factors, and its masses if its rows have weights.
void look_up_run(const Packed& strip, const Neighbours run, SideSums out) {
  const bool weighs = out.masses != nullptr && run.row_weights != nullptr;
  for (size_t part = 0; part < used_words(strip); part += kLanes) {
    const PackedRows<kFewPlanes> rows(strip.words + part, run.target);
    const Words has_value = rows.observed(run.target);
    Lookups sums(strip, out.sums + part);
    Lookups masses(strip, weighs ? out.masses + part : nullptr);
    for_each_group(
        run.count, [&](size_t first, size_t count) __attribute__((always_inline)) {
          sums.add(
              first, count, [&](size_t k) { return rows.mismatches<true>(run.rows[k]); },
              [&](size_t k) { return run.weight * run.factors[k]; });
          if (!weighs) return;
          masses.add(
              first, count, [&](size_t k) { return rows.observed(run.rows[k]) & has_value; },
              [&](size_t k) { return run.membership * run.row_weights[run.rows[k]]; });
        });
    sums.flush();
    if (weighs) masses.flush();
  }
}

void look_up_sheet(const Packed& strip, const SheetView& sheet, double* totals) {
  for (size_t part = 0; part < used_words(strip); part += kLanes) {
    Lookups sums(strip, totals + part);
    const Row* start = sheet.starts;
    for (size_t first_row = 0; first_row < sheet.row_count; first_row += kChunkRows) {
      for (size_t t = 0; t < sheet.target_count; ++t, ++start) {
        const PackedRows<kFewPlanes> rows(strip.words + part, sheet.targets[t]);
        const std::uint8_t* listed = sheet.rows + start[0];
        const double* weights = sheet.weights + start[0];
        for_each_group(
            start[1] - start[0], [&](size_t first, size_t count) __attribute__((always_inline)) {
              sums.add(
                  first, count,
                  [&](size_t k) { return rows.mismatches<false>(first_row + listed[k]); },
                  [&](size_t k) { return weights[k]; });
            });
      }
    }
    sums.flush();
  }
}
