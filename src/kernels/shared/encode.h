// From a column of doubles to its range, its bit planes or its scaled values.

Extent extent(const double* values, size_t count) {
  constexpr size_t kChains = 4;
  Reals low[kChains];
  Reals high[kChains];
  Reals observed[kChains] = {};
  MULTISURF_UNROLL
  for (size_t c = 0; c < kChains; ++c) {
    low[c] = broadcast(kInfinity);
    high[c] = broadcast(-kInfinity);
  }
  for (size_t i = 0; i < count; i += kChains * kLanes) {
    MULTISURF_UNROLL
    for (size_t c = 0; c < kChains; ++c) {
      const Reals value = load(values + i + c * kLanes);
      // R's NA is a signalling NaN, which NEON's minimum would pass on; arithmetic quiets it.
      low[c] = minimum(value + 0.0, low[c]);
      high[c] = maximum(value + 0.0, high[c]);
      observed[c] += where(defined(value), broadcast(1.0));
    }
  }
  const Reals lowest = minimum(minimum(low[0], low[1]), minimum(low[2], low[3]));
  const Reals highest = maximum(maximum(high[0], high[1]), maximum(high[2], high[3]));
  const double seen = sum_lanes((observed[0] + observed[1]) + (observed[2] + observed[3]));
  Extent result{kInfinity, -kInfinity, static_cast<size_t>(seen)};
  for (size_t lane = 0; lane < kLanes; ++lane) {
    result.low = std::min<double>(result.low, +lowest[lane]);
    result.high = std::max<double>(result.high, +highest[lane]);
  }
  return result;
}

bool pack_few(const double* values, size_t count, Levels levels, Word* planes) {
  const Reals low = broadcast(levels.low);
  const Reals middle = broadcast(levels.middle);
  const Reals high = broadcast(levels.high);
  for (size_t first = 0; first < count; first += kWordBits) {
    Word even = 0;
    Word lower = 0;
    Mask strays{};
    MULTISURF_UNROLL
    for (size_t bit = 0; bit < kWordBits; bit += kLanes) {
      const Reals value = load(values + first + bit);
      const Mask is_even = equal(value, low) | equal(value, high);
      const Mask is_lower = equal(value, low) | equal(value, middle);
      even |= Word{mask_bits(is_even)} << bit;
      lower |= Word{mask_bits(is_lower)} << bit;
      strays |= defined(value) & ~(is_even | is_lower);
    }
    if (mask_bits(strays) != 0) return false;
    *planes++ = ~even;
    *planes++ = ~lower;
  }
  return true;
}

bool pack_many(const double* values, size_t count, double low, Word* planes) {
  for (size_t first = 0; first < count; first += kWordBits, planes += kManyPlanes) {
    Words bits[kManyPlanes] = {};
    Words places{};
    for (size_t lane = 0; lane < kLanes; ++lane) places[lane] = Word{1} << lane;
    Mask strays{};
    for (size_t bit = 0; bit < kWordBits; bit += kLanes, places <<= kLanes) {
      const Reals value = load(values + first + bit);
      const Reals rounded = (value - low) + kTwoTo52;
      strays |= defined(value) & ~equal((rounded - kTwoTo52) + low, value);
      const Words code = bits_of(choose(defined(value), rounded, reals_of(~Words{})));
      MULTISURF_UNROLL
      for (size_t plane = 0; plane < kManyPlanes; ++plane)
        bits[plane] |= -(code >> plane & 1U) & places;
    }
    if (mask_bits(strays) != 0) return false;
    for (size_t plane = 0; plane < kManyPlanes; ++plane) {
      planes[plane] = 0;
      for (size_t lane = 0; lane < kLanes; ++lane) planes[plane] |= bits[plane][lane];
    }
  }
  return true;
}

void rescale(double* values, size_t count, double unit, double origin, double scale) {
  MULTISURF_UNROLL
  for (size_t i = 0; i < count; i += kLanes) {
    store(values + i, (load(values + i) * unit - origin) * scale);
  }
}

void project_out(double* values, size_t count, const double* direction) {
  constexpr size_t kChains = 4;
  Reals sums[kChains] = {};
  size_t at = 0;
  for (; at + kChains * kLanes <= count; at += kChains * kLanes) {
    MULTISURF_UNROLL
    for (size_t c = 0; c < kChains; ++c)
      sums[c] += load(values + at + c * kLanes) * load(direction + at + c * kLanes);
  }
  for (; at < count; at += kLanes) sums[0] += load(values + at) * load(direction + at);
  const double along = sum_lanes((sums[0] + sums[1]) + (sums[2] + sums[3]));
  MULTISURF_UNROLL
  for (size_t i = 0; i < count; i += kLanes) add_to(values + i, load(direction + i) * -along);
}

void spread(const double* values, size_t count, RealPanel panel, size_t feature, double* sums,
            double* out) {
  const bool rough = panel.difference == Difference::kRough;
  // Rough sums start at 2^52, as the counts that are taken from them do.
  if (feature == 0) std::fill_n(sums, count, rough ? kTwoTo52 : 0);
  const size_t group_size = panel.group_size();
  const Reals gap = broadcast(panel.difference == Difference::kAbsoluteWithGaps ? kFarGap
                              : panel.difference == Difference::kMinimum        ? 0
                                                                                : kMissing);
  double* const slot = out + (rough ? feature / 2 : feature) * kRowGroup;
  for (size_t row = 0; row < count; row += kLanes) {
    double* const to = slot + panel_place(row, group_size);
    const Reals value = load(values + row);
    if (rough) {
      const Reals rounded = value * kRoughSteps + kTwoTo52;
      const Words bits = bits_of(rounded);
      store(to, reals_of(feature % 2 == 0 ? bits & kLowHalf : bits << 32U | bits_of(load(to))));
      add_to(sums + row, rounded - kTwoTo52);
    } else {
      store(to, choose(defined(value), value, gap));
      add_to(sums + row, value);
    }
  }
  for (size_t row = 0; feature + 1 == panel.features && row < count; row += kLanes)
    store(out + panel.slots() * kRowGroup + panel_place(row, group_size), load(sums + row));
}

// Swaps the upper `Step` lanes of each 2 * Step in `a` with the lower ones in `b`.
template <size_t Step, size_t... Lane>
MULTISURF_INLINE void swap_lanes(Words& a, Words& b, std::index_sequence<Lane...> /*lanes*/) {
  const Words low = MULTISURF_SHUFFLE(a, b, ((Lane & Step) == 0 ? Lane : kLanes + Lane - Step)...);
  b = MULTISURF_SHUFFLE(a, b, ((Lane & Step) == 0 ? Lane + Step : kLanes + Lane)...);
  a = low;
}

// Transposes a square of kLanes vectors.
template <size_t Step = kLanes / 2>
MULTISURF_INLINE void transpose_lanes(Words* rows) {
  MULTISURF_UNROLL
  for (size_t pair = 0; pair < kLanes / 2; ++pair) {
    const size_t row = 2 * pair - pair % Step;
    swap_lanes<Step>(rows[row], rows[row + Step], std::make_index_sequence<kLanes>());
  }
  if constexpr (Step > 1) transpose_lanes<Step / 2>(rows);
}

void interleave(const double* values, size_t columns, size_t stride, size_t count, double gap,
                double* strip) {
  for (size_t row = 0; row < count; row += kLanes) {
    for (size_t first = 0; first < columns; first += kLanes) {
      Words square[kLanes];
      MULTISURF_UNROLL
      for (size_t k = 0; k < kLanes; ++k) {
        const Reals value = load(values + (first + k) * stride + row);
        square[k] = bits_of(choose(defined(value), value, broadcast(gap)));
      }
      transpose_lanes(square);
      MULTISURF_UNROLL
      for (size_t k = 0; k < kLanes; ++k)
        store(strip + (row + k) * kGeometry.real_width + first, reals_of(square[k]));
    }
  }
}

void transpose(const Word* const* columns, size_t words, size_t planes, size_t group_size,
               Word* out) {
  constexpr size_t kGroups = kWordBits / kRowGroup;
  for (size_t first = 0; first < words; first += kLanes) {
    Word* places[kLanes];
    for (size_t at = first; at < std::min(words, first + kLanes); ++at)
      places[at - first] = out + at / planes * kGroups * group_size + at % planes * kRowGroup;
    // Bytes first and then bits, since the registers hold only so many vectors.
    Words groups[kGroups][kRowGroup];
    for (size_t row = 0; row < kRowGroup; ++row) {
      Words bytes[kGroups];
      MULTISURF_UNROLL
      for (size_t k = 0; k < kGroups; ++k) bytes[k] = load(columns[k * kRowGroup + row] + first);
      transpose_squares<kGroups, kRowGroup>(bytes);
      MULTISURF_UNROLL
      for (size_t k = 0; k < kGroups; ++k) groups[k][row] = bytes[k];
    }
    for (size_t group = 0; group < kGroups; ++group) {
      Words rows[kRowGroup];
      MULTISURF_UNROLL
      for (size_t row = 0; row < kRowGroup; ++row) rows[row] = groups[group][row];
      transpose_squares<kRowGroup>(rows);
      MULTISURF_UNROLL
      for (size_t row = 0; row < kRowGroup; row += kLanes) {
        transpose_lanes(rows + row);
        MULTISURF_UNROLL
        for (size_t k = 0; k < kLanes; ++k) {
          if (first + k < words) store(places[k] + group * group_size + row, rows[row + k]);
        }
      }
    }
  }
}

void turn_groups(Word* words, size_t groups, size_t planes) {
  constexpr size_t kWords = kGeometry.strip_words;
  for (size_t group = 0; group < groups; ++group, words += kWords * planes * kRowGroup) {
    Word before[kWords * kManyPlanes * kRowGroup];
    for (size_t at = 0; at < kWords * planes * kRowGroup; at += kLanes)
      store(before + at, load(words + at));
    for (size_t at = 0; at < planes * kRowGroup; at += kLanes) {
      const size_t plane = at / kRowGroup;
      MULTISURF_UNROLL
      for (size_t word = 0; word < kWords; word += kLanes) {
        Words square[kLanes];
        MULTISURF_UNROLL
        for (size_t k = 0; k < kLanes; ++k)
          square[k] = load(before + (word + k) * planes * kRowGroup + at);
        transpose_lanes(square);
        MULTISURF_UNROLL
        for (size_t k = 0; k < kLanes; ++k)
          store(words + ((at % kRowGroup + k) * planes + plane) * kWords + word, square[k]);
      }
    }
  }
}
