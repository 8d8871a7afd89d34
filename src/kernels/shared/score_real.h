// Sums of differences between targets and their neighbours, over a strip of real features.

constexpr size_t kRealWidth = kGeometry.real_width;
constexpr size_t kRealVectors = kRealWidth / kLanes;
// Sums side by side for each vector: enough to hide the time that an addition takes.
constexpr size_t kSumChains = kRealVectors < 7 ? 2 : 1;

// Discrete features have a ramp of 0, and may differ by more than 1.
MULTISURF_INLINE Reals ramped(Reals diff, const double* ramps) {
  return choose(less(load(ramps), diff), broadcast(1.0), diff);
}

// What one neighbour adds, before its weight. kLesser stands in for the diff, as
// |a - b| = a + b - 2 min(a, b). With gaps, it also adds to the masses: that of its gaps if they
// are kFarGap, which takes one instruction, or else that of its values.
enum class Addend : std::uint8_t { kDiff, kLesser, kFarGaps, kGaps };

// One part's sums, in registers. Each chain may have a target of its own.
template <size_t Vectors, Addend Kind, bool Ramp>
struct PartSums {
  const double* values;
  const double* ramps;
  Reals own[kSumChains][Vectors];
  Reals sums[kSumChains][Vectors];
  Reals masses[Vectors];
  Reals whole_mass{};

  MULTISURF_INLINE PartSums(const RealStrip& strip, size_t first)
      : values(strip.values + first), ramps(Ramp ? strip.ramps + first : nullptr) {
    MULTISURF_UNROLL
    for (size_t v = 0; v < kSumChains * Vectors; ++v)
      masses[v % Vectors] = own[v / Vectors][v % Vectors] = sums[v / Vectors][v % Vectors] =
          Reals{};
  }

  MULTISURF_INLINE void aim_at(size_t target, size_t first_chain = 0) {
    MULTISURF_UNROLL
    for (size_t v = first_chain * Vectors; v < kSumChains * Vectors; ++v)
      own[v / Vectors][v % Vectors] = load(values + target * kRealWidth + v % Vectors * kLanes);
  }

  MULTISURF_INLINE void add(const double* other, double weight, size_t chain = 0, double mass = 0) {
    if (Kind == Addend::kFarGaps) whole_mass += mass;
    MULTISURF_UNROLL
    for (size_t v = 0; v < Vectors; ++v) {
      const Reals value =
          Kind == Addend::kFarGaps ? load_once(other + v * kLanes) : load(other + v * kLanes);
      Reals addend = minimum(own[chain][v], value);
      if (Kind == Addend::kDiff) addend = absolute(own[chain][v] - value);
      if (Kind == Addend::kFarGaps) {
        addend = observed_diff(own[chain][v], value);
        masses[v] += value * mass;
      }
      if (Kind == Addend::kGaps) {
        const Reals diff = own[chain][v] - value;
        addend = where(defined(diff), absolute(diff));
        masses[v] = choose(defined(diff), masses[v] + mass, masses[v]);
      }
      sums[chain][v] += broadcast(weight) * (Ramp ? ramped(addend, ramps + v * kLanes) : addend);
    }
  }

  // The whole and the gaps' mass are summed in the same order, so nothing is left of an empty side.
  MULTISURF_INLINE void add_masses_to(double* totals, double scale) const {
    MULTISURF_UNROLL
    for (size_t v = 0; v < Vectors; ++v) {
      const Reals left =
          where(less(own[0][v], broadcast(kFarGap)), whole_mass - masses[v] * (1 / kFarGap));
      add_to(totals + v * kLanes, (Kind == Addend::kFarGaps ? left : masses[v]) * scale);
    }
  }

  MULTISURF_INLINE void add_all_to(double* totals, double scale) const {
    MULTISURF_UNROLL
    for (size_t v = 0; v < Vectors; ++v)
      add_to(totals + v * kLanes,
             (kSumChains == 1 ? sums[0][v] : sums[0][v] + sums[kSumChains - 1][v]) * scale);
  }
};

// Calls Part::run<vectors>(strip, first feature, ...) to cover the features. A part has as many
// vectors of a target, of sums and perhaps of masses as fit in the registers.
template <typename Part, bool Masses, typename... Arguments>
MULTISURF_INLINE void for_each_part(const RealStrip& strip, Arguments&... arguments) {
  constexpr size_t kMost = std::min(+kRealVectors, (kRegisters - 2) / (Masses ? 3 : 2));
  constexpr size_t kLast = kRealVectors % kMost > 0 ? kRealVectors % kMost : (kMost + 1) / 2;
  size_t first = 0;
  for (; first + kLast * kLanes < strip.features; first += kMost * kLanes)
    Part::template run<kMost>(strip, first, arguments...);
  if (first < strip.features) Part::template run<kLast>(strip, first, arguments...);
}

template <Addend Kind, bool Ramp>
struct RunPart {
  template <size_t Vectors>
  struct Advance {
    const RealStrip& strip;
    size_t first;
    const RunSums* runs;

    MULTISURF_INLINE size_t operator()(size_t index, size_t done, size_t end_row) const {
      static constexpr double kOne = 1;
      const auto& [run, out] = runs[index];
      const double* factor = run.factors != nullptr ? run.factors + done : &kOne;
      const size_t factor_step = run.factors != nullptr ? 1 : 0;
      PartSums<Vectors, Kind, Ramp> part(strip, first);
      part.aim_at(run.target);
      const Row* const end = run.rows + run.count;
      const Row* row = run.rows + done;
      // Many lists take turns, too many for the processor to follow.
      MULTISURF_UNROLL
      for (size_t line = 0; line < 4; ++line) {
        prefetch(row, (4 + line) * 64);
        prefetch(factor, (8 + 2 * line) * 64);
        prefetch(factor, (9 + 2 * line) * 64);
      }
      const auto mass = [by_row = run.row_weights != nullptr ? run.row_weights : &kOne,
                         any_row = run.row_weights != nullptr ? ~Row{0} : 0](Row at) {
        return by_row[at & any_row];
      };
      for (; row < end - 1 && *row < end_row; row += 2, factor += 2 * factor_step) {
        part.add(part.values + row[0] * kRealWidth, *factor, 0, mass(row[0]));
        part.add(part.values + row[1] * kRealWidth, factor[factor_step], kSumChains - 1,
                 mass(row[1]));
      }
      if (end - row == 1) {
        part.add(part.values + *row * kRealWidth, *factor, 0, mass(*row));
        ++row;
      }
      if (Kind != Addend::kDiff) part.add_masses_to(out.masses + first, run.membership);
      part.add_all_to(out.sums + first, run.weight);
      return static_cast<size_t>(row - run.rows);
    }
  };

  template <size_t Vectors>
  static MULTISURF_INLINE void run(const RealStrip& strip, size_t first, const RunSums* runs,
                                   size_t count, size_t step) {
    sweep(runs, count, step, Advance<Vectors>{strip, first, runs});
  }
};

template <Addend Kind, bool Ramp>
void score_runs(const RealStrip& strip, const RunSums* runs, size_t count, size_t step) {
  for_each_part<RunPart<Kind, Ramp>, Kind != Addend::kDiff>(strip, runs, count, step);
}

template <bool Ramp>
void score_ramped(const RealStrip& strip, const RunSums* runs, size_t count, size_t step) {
  if (runs->out.masses == nullptr) return score_runs<Addend::kDiff, Ramp>(strip, runs, count, step);
  if (strip.far_gaps) return score_runs<Addend::kFarGaps, Ramp>(strip, runs, count, step);
  score_runs<Addend::kGaps, Ramp>(strip, runs, count, step);
}

void score_real(const RealStrip& strip, const RunSums* runs, size_t count, size_t step) {
  (strip.ramps != nullptr ? score_ramped<true> : score_ramped<false>)(strip, runs, count, step);
}

template <bool Ramp>
struct SheetPart {
  template <size_t Vectors>
  static MULTISURF_INLINE void run(const RealStrip& strip, size_t first, const SheetView sheet,
                                   double* totals) {
    PartSums<Vectors, Ramp ? Addend::kDiff : Addend::kLesser, Ramp> part(strip, first);
    const Row* start = sheet.starts;
    for (size_t first_row = 0; first_row < sheet.row_count; first_row += kChunkRows) {
      const double* chunk = part.values + first_row * kRealWidth;
      if (!Ramp) {
        // The lesser of this and a value is the value, so the rows' totals give a + b.
        MULTISURF_UNROLL
        for (Reals& own : part.own[0]) own = broadcast(kInfinity);
        for (size_t row = first_row; row < std::min(first_row + kChunkRows, sheet.row_count); ++row)
          part.add(part.values + row * kRealWidth, sheet.row_totals[row] / -2);
      }
      for (size_t t = 0; t < sheet.target_count; ++t, ++start) {
        part.aim_at(sheet.targets[t]);
        size_t k = start[0];
        // The sheets of a large block are beyond the caches.
        MULTISURF_UNROLL
        for (size_t line = 0; line < 6; ++line) prefetch(sheet.weights + k, (32 + line) * 64);
        prefetch(sheet.rows + k, 512);
        // Loads are what takes the time, and two targets that have every row can share them.
        if (kSumChains > 1 && t + 1 < sheet.target_count && start[2] - k == 2 * kChunkRows) {
          part.aim_at(sheet.targets[++t], kSumChains - 1);
          for (size_t row = 0; row < kChunkRows; ++row, ++k) {
            part.add(chunk + row * kRealWidth, sheet.weights[k]);
            part.add(chunk + row * kRealWidth, sheet.weights[k + kChunkRows], kSumChains - 1);
          }
          ++start;
          continue;
        }
        for (const size_t end = start[1]; k + 1 < end; k += 2) {
          part.add(chunk + sheet.rows[k] * kRealWidth, sheet.weights[k]);
          part.add(chunk + sheet.rows[k + 1] * kRealWidth, sheet.weights[k + 1], kSumChains - 1);
        }
        if (k < start[1]) part.add(chunk + sheet.rows[k] * kRealWidth, sheet.weights[k]);
      }
    }
    part.add_all_to(totals + first, Ramp ? 1 : -2);
  }
};

void score_sheet(const RealStrip& strip, const SheetView& sheet, double* totals) {
  if (strip.ramps != nullptr) return for_each_part<SheetPart<true>, false>(strip, sheet, totals);
  for_each_part<SheetPart<false>, false>(strip, sheet, totals);
}
