// Distances over real features: a register-tiled loop, like a matrix product.

constexpr size_t kTileTargets = kRegisters / 4;
constexpr size_t kTileVectors = 2;

// AMD processors compare on the units that add, so sums go through the idle multipliers instead.
template <Difference Kind>
constexpr double kSumFactor = (kFused && Kind != Difference::kSquared) ? 2 : 1;

template <Difference Kind>
MULTISURF_INLINE Reals difference_of(Reals a, Reals b, const double* weight) {
  if constexpr (Kind == Difference::kSquared) return (a - b) * (a - b);
  if constexpr (Kind == Difference::kAbsoluteWithGaps) return observed_diff(a, b);
  if constexpr (Kind == Difference::kSquaredWithGaps) return maximum((a - b) * (a - b), Reals{});
  if constexpr (Kind == Difference::kUnequal) {
    return where(less(Reals{}, absolute(a - b)), broadcast(*weight));
  }
  return minimum(a, b);
}

template <Difference Kind>
MULTISURF_INLINE Words add_slot(Words total, Words a, Words b, const double* weight) {
  if constexpr (Kind == Difference::kRough) {
    using Halves = std::uint32_t __attribute__((vector_size(sizeof(Words))));
    const auto own = reinterpret_cast<Halves>(a);
    const auto other = reinterpret_cast<Halves>(b);
    return reinterpret_cast<Words>(reinterpret_cast<Halves>(total) + (own < other ? own : other));
  }
  return bits_of(reals_of(total) +
                 difference_of<Kind>(reals_of(a), reals_of(b), weight) * kSumFactor<Kind>);
}

// The sum of the differences times `sign`, from that of the slots and the rows' own sums.
template <Difference Kind>
MULTISURF_INLINE Reals finish_slots(Words total, const double* own, const double* others,
                                    double sign) {
  const Words two_to_52 = bits_of(broadcast(kTwoTo52));
  if constexpr (Kind == Difference::kRough) {
    const Reals minima = reals_of(((total & kLowHalf) | two_to_52) + (total >> 32U));
    return ((*own - 2 * minima) + load(others)) * (sign / kRoughSteps);
  }
  if constexpr (Kind == Difference::kAbsolute)
    return (*own + load(others) - reals_of(total) * (2 / kSumFactor<Kind>)) * sign;
  return reals_of(total) * (sign / kSumFactor<Kind>);
}

// Up to kTileTargets targets in a panel, and where their sums go.
template <Difference Kind>
struct RealTargets {
  const double* panel;
  const double* weights;
  size_t end;  // of a group's slots
  size_t group_size;
  size_t count;
  size_t stride;
  double sign;
  double* sums;
  const double* own[kTileTargets];

  template <size_t Vectors>
  MULTISURF_INLINE void add_slots(const double* const (&rows)[Vectors], size_t at,
                                  Words (&totals)[kTileTargets][Vectors]) const {
    MULTISURF_UNROLL
    for (size_t t = 0; t < kTileTargets; ++t) {
      Word slot = 0;
      std::memcpy(&slot, own[t] + at, sizeof slot);
      MULTISURF_UNROLL
      for (size_t v = 0; v < Vectors; ++v) {
        totals[t][v] = add_slot<Kind>(totals[t][v], broadcast(slot), bits_of(load(rows[v] + at)),
                                      weights + at / kRowGroup);
      }
    }
  }

  // Inlined, this would lose registers to its caller's loops.
  template <size_t Vectors>
  __attribute__((noinline)) void add_rows(size_t row) const {
    const double* rows[Vectors];
    Words totals[kTileTargets][Vectors];
    MULTISURF_UNROLL
    for (size_t v = 0; v < Vectors; ++v) {
      rows[v] = panel + panel_place(row + v * kLanes, group_size);
      MULTISURF_UNROLL
      for (size_t t = 0; t < kTileTargets; ++t) totals[t][v] = Words{};
    }
#pragma GCC unroll 2
    for (size_t at = 0; at < end; at += kRowGroup) add_slots(rows, at, totals);
    const RealTargets self = *this;  // the stores below could change *this, for all GCC knows
    MULTISURF_UNROLL
    for (size_t t = 0; t < kTileTargets; ++t) {
      if (t >= self.count) break;
      MULTISURF_UNROLL
      for (size_t v = 0; v < Vectors; ++v) {
        add_to(self.sums + t * self.stride + row + v * kLanes,
               finish_slots<Kind>(totals[t][v], own[t] + self.end, rows[v] + self.end, self.sign));
      }
    }
  }
};

template <Difference Kind>
void real_tile(RealPanel panel, const double* values, const double* weights, const Tile& tile,
               double* sums) {  // NOLINT(readability-non-const-parameter): the targets write to it
  constexpr size_t kStep = kTileVectors * kLanes;
  const size_t end = panel.slots() * kRowGroup;
  const size_t group_size = panel.group_size();
  for (size_t first = 0; first < tile.target_count; first += kTileTargets) {
    const size_t count = std::min(+kTileTargets, tile.target_count - first);
    RealTargets<Kind> targets{values, weights,     end,       group_size,
                              count,  tile.stride, tile.sign, sums + first * tile.stride,
                              {}};
    MULTISURF_UNROLL
    for (size_t t = 0; t < kTileTargets; ++t)
      targets.own[t] = values + panel_place(tile.targets[first + (t < count ? t : 0)], group_size);
    size_t row_end = tile.row_end;
    if (tile.triangle) row_end = std::min<size_t>(row_end, tile.targets[first + count - 1]);
    size_t row = tile.row_begin;
    for (; row + kStep - kLanes < row_end; row += kStep)
      targets.template add_rows<kTileVectors>(row);
    for (; row < row_end; row += kLanes) targets.template add_rows<1>(row);
  }
}

void real_distances(RealPanel panel, const double* values, const double* weights, const Tile& tile,
                    double* sums) {
  static constexpr decltype(&real_distances) kByDifference[] = {
      real_tile<Difference::kAbsolute>,        real_tile<Difference::kAbsoluteWithGaps>,
      real_tile<Difference::kRough>,           real_tile<Difference::kSquared>,
      real_tile<Difference::kSquaredWithGaps>, real_tile<Difference::kUnequal>,
      real_tile<Difference::kMinimum>};
  kByDifference[static_cast<size_t>(panel.difference)](panel, values, weights, tile, sums);
}

void normalise(const double* sums, const double* shared, double base, bool root, size_t count,
               double* distances) {
  const Reals scale = broadcast(1 / base);
  for (size_t i = 0; i < count; i += kLanes) {
    Reals mean = maximum(load(sums + i), Reals{});
    if (shared == nullptr) {
      mean *= scale;
    } else {
      const Reals divisor = base + load(shared + i);
      mean = choose(equal(divisor, Reals{}), broadcast(kMissing), mean / divisor);
    }
    store(distances + i, root ? square_root(mean) : mean);
  }
}
