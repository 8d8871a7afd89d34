// Distances over packed features: exact counts of mismatches, a lane a row.

// The mismatches of a few targets and vectors of rows in one word of features.
template <size_t Planes, bool Gaps>
struct PairWords {
  static constexpr size_t kWordSize = Planes * kRowGroup;
  // A target's planes and, where gaps must be masked, its values' bits.
  static constexpr size_t kOwnSize = Planes + (Gaps ? 1 : 0);
  const Word* targets;  // [word][kCountTargets][kOwnSize]
  const Word* rows[kCountVectors];

  MULTISURF_INLINE Words operator()(size_t word, size_t t = 0, size_t v = 0) const {
    const Word* own = targets + (word * kCountTargets + t) * kOwnSize;
    const Word* other = rows[v] + word * kWordSize;
    if (Planes == kFewPlanes)
      return few_mismatches(broadcast(own[0]), broadcast(own[1]), load(other),
                            load(other + kRowGroup));
    Words differs{};
    Words gaps = ~Words{};
    MULTISURF_UNROLL
    for (size_t plane = 0; plane < Planes; ++plane) {
      differs |= load(other + plane * kRowGroup) ^ own[plane];
      gaps &= load(other + plane * kRowGroup);
    }
    return Gaps ? differs & ~gaps & own[Planes] : differs;
  }
};

// Adds the counts of `targets` targets and the vectors of rows from `row` on to `out`.
template <size_t Vectors, typename Source>
MULTISURF_INLINE void add_counts(Source& source, const Word* panel, size_t words, size_t row,
                                 size_t targets, size_t stride, Reals sign, double* out) {
  MULTISURF_UNROLL
  for (size_t v = 0; v < Vectors; ++v)
    source.rows[v] = panel + panel_place(row + v * kLanes, words * Source::kWordSize);
  Words counts[kCountTargets][Vectors];
  MULTISURF_UNROLL
  for (size_t at = 0; at < kCountTargets * Vectors; ++at)
    counts[at / Vectors][at % Vectors] = Words{};
  count_bits(source, words, counts);
  MULTISURF_UNROLL
  for (size_t t = 0; t < kCountTargets; ++t) {
    if (t > 0 && t >= targets) break;
    MULTISURF_UNROLL
    for (size_t v = 0; v < Vectors; ++v)
      add_to(out + t * stride + row + v * kLanes, sign * to_reals(counts[t][v]));
  }
}

// In the panel, a target that is far from the others has a cache line for each of its words.
constexpr size_t kGatheredTargets = 32;

template <size_t Planes, size_t OwnSize>
MULTISURF_INLINE void gather_targets(const Word* panel, size_t words, const Tile& tile, Word* out) {
  for (size_t t = 0; t < round_up(tile.target_count, kCountTargets); ++t) {
    const Word* from = panel + panel_place(tile.targets[t < tile.target_count ? t : 0],
                                           words * Planes * kRowGroup);
    Word* to = out + ((t - t % kCountTargets) * words + t % kCountTargets) * OwnSize;
    for (size_t word = 0; word < words; ++word, to += kCountTargets * OwnSize) {
      Word gaps = ~Word{0};
      MULTISURF_UNROLL
      for (size_t plane = 0; plane < Planes; ++plane, from += kRowGroup) gaps &= to[plane] = *from;
      if (OwnSize > Planes) to[Planes] = ~gaps;
    }
  }
}

template <typename Source>
void packed_tile(const Word* panel, size_t words, const Word* gathered, const Tile tile,
                 double* counts) {
  constexpr size_t kStep = kCountVectors * kLanes;
  const Reals sign = broadcast(tile.sign);
  // Rows go in spans that stay in the first-level cache while the targets pass.
  const size_t span =
      round_up(std::max<size_t>(1, 2048 / (words * Source::kWordSize)) * kRowGroup, kStep);
  for (size_t begin = tile.row_begin; begin < tile.row_end; begin += span) {
    for (size_t first = 0; first < tile.target_count; first += kCountTargets) {
      const size_t targets = std::min(+kCountTargets, tile.target_count - first);
      size_t end = std::min(begin + span, tile.row_end);
      if (tile.triangle) end = std::min<size_t>(end, tile.targets[first + targets - 1]);
      Source source{gathered + first * words * Source::kOwnSize, {}};
      double* out = counts + first * tile.stride;
      size_t row = begin;
      for (; row + kStep - kLanes < end; row += kStep)
        add_counts<kCountVectors>(source, panel, words, row, targets, tile.stride, sign, out);
      for (; kCountVectors > 1 && row < end; row += kLanes)
        add_counts<1>(source, panel, words, row, targets, tile.stride, sign, out);
    }
  }
}

template <size_t Planes, bool Gaps>
void packed_tiles(const Packed& panel, const Tile& tile, double* sums) {
  using Source = PairWords<Planes, Gaps>;
  const size_t words = ceiling_ratio(panel.features, kWordBits);
  Word gathered[kGatheredTargets * kMaxPanelWords * Source::kOwnSize];
  for (size_t first = 0; first < tile.target_count; first += kGatheredTargets) {
    Tile part = tile;
    part.targets += first;
    part.target_count = std::min(+kGatheredTargets, tile.target_count - first);
    gather_targets<Planes, Source::kOwnSize>(panel.words, words, part, gathered);
    packed_tile<Source>(panel.words, words, gathered, part, sums + first * tile.stride);
  }
}

void packed_distances(const Packed& panel, const Tile& tile, double* sums, double* shared) {
  const bool few = panel.code_planes == kFewPlanes;
  if (shared != nullptr)
    (few ? count_shared<kFewPlanes> : count_shared<kManyPlanes>)(panel, tile, shared);
  if (sums == nullptr) return;
  if (few) return packed_tiles<kFewPlanes, false>(panel, tile, sums);
  (shared != nullptr ? packed_tiles<kManyPlanes, true>
                     : packed_tiles<kManyPlanes, false>)(panel, tile, sums);
}
