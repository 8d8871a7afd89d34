// The features that two rows both have are those of the target, less the row's gaps, plus the gaps
// that they have in common. Those are counted over the target's gaps alone, a bit a row.

constexpr size_t kGapDepth = 3;
constexpr size_t kGapBatch = size_t{1} << kGapDepth;

// Some features' gaps, in one stretch of kGapRows rows.
class GapList {
 public:
  MULTISURF_INLINE GapList(const Packed& panel, size_t first_row)
      : first_(panel.gaps + first_row / kWordBits * panel.features), stride_(panel.gap_words) {}

  MULTISURF_INLINE size_t size() const { return size_; }

  // Lists the features whose bits are set, instead of any before, and uses up the bits. Taking one
  // from each word in turn leaves the processor few branches to foresee.
  MULTISURF_INLINE void fill(size_t features, Word* bits) {
    static constexpr Word kNoGaps[kGapRows / kWordBits] = {};
    const Word* origins[kMaxPanelWords];
    if (features % kWordBits != 0)
      bits[features / kWordBits] &= ~(~Word{0} << features % kWordBits);
    size_t open = 0;
    for (size_t word = 0; word * kWordBits < features; ++word) {
      origins[open] = first_ + word * kWordBits * stride_;
      bits[open] = bits[word];
      open += bits[open] != 0 ? 1 : 0;
    }
    const Word** next = columns_;
    while (open > 0) {
      const size_t words = std::exchange(open, 0);
      for (size_t word = 0; word < words; ++word) {
        const Word left = bits[word];
        *next++ = origins[word] + static_cast<size_t>(__builtin_ctzll(left)) * stride_;
        origins[open] = origins[word];
        bits[open] = left & (left - 1);
        open += (left & (left - 1)) != 0 ? 1 : 0;
      }
    }
    size_ = static_cast<size_t>(next - columns_);
    std::fill_n(next, kGapBatch, +kNoGaps);
  }

  // Calls add(row, counts, first) for each vector of rows in [begin, end), which count from the
  // list's first row. A long list takes further turns, in which `first` is false.
  template <typename Add>
  MULTISURF_INLINE void count(size_t begin, size_t end, const Add& add) const {
    constexpr size_t kVectorBits = kLanes * kWordBits;
    constexpr size_t kByteful = 255 / kGapBatch * kGapBatch;
    for (size_t origin = begin - begin % kVectorBits; origin < end; origin += kVectorBits) {
      const auto source = [&](size_t k) { return load(columns_[k] + origin / kWordBits); };
      for (size_t done = 0; done == 0 || done < size_; done += kByteful) {
        Words planes[8];
        MULTISURF_UNROLL
        for (Words& plane : planes) plane = Words{};
        for (size_t k = done; k < std::min(size_, done + kByteful); k += kGapBatch)
          ripple<kGapDepth>(planes, add_tree<kGapDepth>(planes, source, k));
        transpose_squares<8>(planes);
        MULTISURF_UNROLL
        for (size_t part = 0; part < kRowGroup; part += kLanes) transpose_lanes(planes + part);
        // Lane l of planes[part + w] now has row 64 w + 8 s + part + l in its byte s.
        MULTISURF_UNROLL
        for (size_t word = 0; word < kLanes; ++word) {
          const size_t first = origin + word * kWordBits;
          const size_t last = std::min(end, first + kWordBits);
          for (size_t row = std::max(begin, first); row < last; row += kRowGroup) {
            MULTISURF_UNROLL
            for (size_t part = 0; part < kRowGroup; part += kLanes)
              add(row + part, to_reals(planes[part + word] >> (row - first) & 0xffU), done == 0);
          }
        }
      }
    }
  }

 private:
  const Word* first_;
  size_t stride_;
  size_t size_ = 0;
  const Word* columns_[kMaxPanelWords * kWordBits + kGapBatch];
};

template <size_t Planes>
void count_shared(const Packed& panel, const Tile tile, double* shared) {
  const size_t words = ceiling_ratio(panel.features, kWordBits);
  const Reals sign = broadcast(tile.sign);
  for (size_t origin = tile.row_begin - tile.row_begin % kGapRows; origin < tile.row_end;
       origin += kGapRows) {
    const size_t begin = std::max(origin, tile.row_begin) - origin;
    const size_t end = std::min(+kGapRows, tile.row_end - origin);
    GapList list(panel, origin);
    alignas(Reals) double gaps[kGapRows];
    Word bits[kMaxPanelWords];
    std::fill_n(bits, words, ~Word{0});
    list.fill(panel.features, bits);
    list.count(begin, end, [&](size_t row, Reals counts, bool first) {
      store(gaps + row, first ? counts : counts + load(gaps + row));
    });
    for (size_t t = 0; t < tile.target_count; ++t) {
      const size_t reach = tile.triangle ? round_up(tile.targets[t], kRowGroup) : tile.row_end;
      if (reach <= origin + begin) continue;
      double* out = shared + t * tile.stride + origin;
      for (size_t row = begin; row < std::min(end, reach - origin); row += kRowGroup)
        prefetch(out + row, 0);
      const Word* own = panel.words + panel_place(tile.targets[t], words * Planes * kRowGroup);
      for (size_t word = 0; word < words; ++word) {
        bits[word] = ~Word{0};
        MULTISURF_UNROLL
        for (size_t plane = 0; plane < Planes; ++plane, own += kRowGroup) bits[word] &= *own;
      }
      list.fill(panel.features, bits);
      const Reals observed = broadcast(static_cast<double>(panel.features - list.size()));
      list.count(begin, std::min(end, reach - origin), [&](size_t row, Reals both, bool first) {
        add_to(out + row, sign * (first ? both + observed - load(gaps + row) : both));
      });
    }
  }
}
