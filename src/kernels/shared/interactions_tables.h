// From the counts of an anchor's runs to a table and a statistic for each partner.

using Marks = std::int32_t __attribute__((vector_size(sizeof(Words))));

// A cell of the tables of a vector of partners.
struct CellSums {
  Singles score;
  Singles weight;

  MULTISURF_INLINE void add(Singles scores, Singles weights) {
    score += scores;
    weight += weights;
  }
  MULTISURF_INLINE void add(const CellSums& other) { add(other.score, other.weight); }
  MULTISURF_INLINE void subtract(const CellSums& other) { add(-other.score, -other.weight); }
  MULTISURF_INLINE void set(Singles scores, Singles weights) {
    score = scores;
    weight = weights;
  }
  // Weights are whole numbers, and an empty cell has no score.
  MULTISURF_INLINE Singles mean() const { return score / (weight + 0x1p-10F); }
};

// A line of a table is `size` cells that lie `step` apart, and differ in one index.
constexpr size_t line_start(size_t line, size_t size, size_t step) {
  return line / step * step * size + line % step;
}

MULTISURF_INLINE CellSums sum_line(const CellSums* line, size_t size, size_t step) {
  CellSums sum{line->score, line->weight};
  MULTISURF_UNROLL
  for (size_t at = 1; at < size; ++at) sum.add(line[at * step]);
  return sum;
}

// One vector of counts holds this many vectors of partners, a byte of each word for each.
constexpr size_t kBundle = 4;

// Sums over the runs of each of the anchor's cells, as [cell][plane][kBundle].
void sum_bundle(const AnchorRows& anchor, const std::uint8_t* counts, size_t planes,
                size_t response, size_t bundle, CellSums* out) {
  const size_t cells = anchor.cells() + 1;
  for (size_t cell = 0; cell < cells; ++cell) {
    const size_t begin = anchor.first_run[cell];
    const size_t end = anchor.first_run[cell + 1];
    for (size_t plane = 0; plane < planes && begin < end; ++plane) {
      CellSums sums[kBundle];
      MULTISURF_UNROLL
      for (size_t byte = 0; byte < kBundle; ++byte) sums[byte].set(Singles{}, Singles{});
      for (size_t run = begin; run < end; ++run) {
        const float* values = anchor.runs[run].values + 2 * response;
        const auto packed = reinterpret_cast<Marks>(
            load(counts + (run * planes + plane) * kBlockWidth + bundle * sizeof(Words)));
        MULTISURF_UNROLL
        for (size_t byte = 0; byte < kBundle; ++byte) {
          const auto count = __builtin_convertvector(packed >> 8 * byte & 255, Singles);
          sums[byte].add(count * values[0], count * values[1]);
        }
      }
      MULTISURF_UNROLL
      for (size_t byte = 0; byte < kBundle; ++byte)
        out[(cell * planes + plane) * kBundle + byte].set(sums[byte].score, sums[byte].weight);
    }
  }
}

// The cells are [first level][second level][partner's level]. With `Fixed`, all have three levels
// or, as `Second`, one: the loops then unroll, and the cells stay in registers.
template <bool Fixed, size_t Second = 1>
struct Tables {
  const PartnerBlock& block;
  const AnchorRows& anchor;
  const CellSums* bundle;

  MULTISURF_INLINE size_t first() const { return Fixed ? 3 : anchor.first_levels; }
  MULTISURF_INLINE size_t second() const { return Fixed ? Second : anchor.second_levels; }
  MULTISURF_INLINE size_t levels() const { return Fixed ? 3 : block.levels; }

  // One of the anchor's cells that has runs, by the partner's level.
  MULTISURF_INLINE void read_cell(size_t cell, size_t response, size_t vector,
                                  CellSums* line) const {
    const float* totals = anchor.totals + 2 * (cell * anchor.responses + response);
    const CellSums* sums = bundle + cell * block.planes() * kBundle + vector % kBundle;
    const size_t width = levels();
    line[0].set(totals[0] - Singles{}, totals[1] - Singles{});
    if (block.gaps) line[0].subtract(sums[(width - 1) * kBundle]);
    MULTISURF_UNROLL
    for (size_t plane = 0; plane + 1 < width; ++plane) {
      line[plane + 1].set(sums[plane * kBundle].score, sums[plane * kBundle].weight);
      line[0].subtract(line[plane + 1]);
    }
  }

  MULTISURF_INLINE size_t place_in_totals(size_t response, size_t level, size_t vector) const {
    return 2 * (response * levels() + level) * kBlockWidth + vector * kMarkWords;
  }

  // `cells` has room for the anchor's gaps, and then one more line.
  MULTISURF_INLINE void fill(size_t response, size_t vector, CellSums* cells) const {
    const size_t count = first() * second() + 1;
    const size_t width = levels();
    CellSums* rest = cells + count * width;
    MULTISURF_UNROLL
    for (size_t level = 0; level < width; ++level) {
      const float* totals = block.totals + place_in_totals(response, level, vector);
      rest[level].set(load_singles(totals), load_singles(totals + kBlockWidth));
    }
    MULTISURF_UNROLL
    for (size_t cell = 0; cell < count; ++cell) {
      CellSums* line = cells + cell * width;
      if (anchor.first_run[cell] < anchor.first_run[cell + 1]) {
        read_cell(cell, response, vector, line);
        MULTISURF_UNROLL
        for (size_t level = 0; level < width; ++level) rest[level].subtract(line[level]);
      } else {
        MULTISURF_UNROLL
        for (size_t level = 0; level < width; ++level) line[level].set(Singles{}, Singles{});
      }
    }
    // An index that is known only now would move the cells out of the registers.
    MULTISURF_UNROLL
    for (size_t cell = 0; cell + 1 < count; ++cell) {
      if (cell != anchor.unlisted) continue;
      MULTISURF_UNROLL
      for (size_t level = 0; level < width; ++level)
        cells[cell * width + level].set(rest[level].score, rest[level].weight);
    }
  }

  // Takes out the margin over the index that has `size` values and moves by `step` cells.
  MULTISURF_INLINE void sweep(size_t size, size_t step, CellSums* cells) const {
    const size_t lines = first() * second() * levels() / size;
    MULTISURF_UNROLL
    for (size_t index = 0; index < lines; ++index) {
      CellSums* line = cells + line_start(index, size, step);
      const Singles mean = sum_line(line, size, step).mean();
      MULTISURF_UNROLL
      for (size_t at = 0; at < size; ++at) line[at * step].score -= mean * line[at * step].weight;
    }
  }

  MULTISURF_INLINE Singles statistic(CellSums* cells) const {
    sweep(levels(), 1, cells);
    if (second() > 1) sweep(second(), levels(), cells);
    sweep(first(), second() * levels(), cells);
    const size_t lines = first() * second();
    const size_t width = levels();
    Singles sum{};
    MULTISURF_UNROLL
    for (size_t index = 0; index < lines; ++index) {
      const CellSums* line = cells + index * width;
      Singles part = line->score * line->mean();
      MULTISURF_UNROLL
      for (size_t level = 1; level < width; ++level) part += line[level].score * line[level].mean();
      sum += part;
    }
    return sum;
  }

  // How many lines along the index that has `size` values and moves by `step` have rows.
  MULTISURF_INLINE Marks filled_lines(size_t size, size_t step, const CellSums* cells) const {
    const size_t lines = first() * second() * levels() / size;
    Marks count{};
    MULTISURF_UNROLL
    for (size_t index = 0; index < lines; ++index)
      count -= sum_line(cells + line_start(index, size, step), size, step).weight > 0;
    return count;
  }

  // How many values of such an index have rows.
  MULTISURF_INLINE Marks filled_values(size_t size, size_t step, const CellSums* cells) const {
    const size_t lines = first() * second() * levels() / size;
    Marks count{};
    MULTISURF_UNROLL
    for (size_t value = 0; value < size; ++value) {
      Singles weight{};
      MULTISURF_UNROLL
      for (size_t index = 0; index < lines; ++index)
        weight += cells[line_start(index, size, step) + value * step].weight;
      count -= weight > 0;
    }
    return count;
  }

  // By inclusion and exclusion; tables that fall apart can have more.
  MULTISURF_INLINE Marks degrees_of_freedom(const CellSums* cells) const {
    const size_t lines = first() * second();
    const size_t width = levels();
    Marks count =
        -filled_lines(levels(), 1, cells) - filled_lines(first(), second() * levels(), cells);
    MULTISURF_UNROLL
    for (size_t index = 0; index < lines; ++index) {
      MULTISURF_UNROLL
      for (size_t level = 0; level < width; ++level)
        count -= cells[index * width + level].weight > 0;
    }
    if (second() == 1) return count + 1;
    return count - filled_lines(second(), levels(), cells) - 1 + filled_values(levels(), 1, cells) +
           filled_values(second(), levels(), cells) +
           filled_values(first(), second() * levels(), cells);
  }
};

// A bundle's statistics so far, and the partners that have reached `least`.
struct Screening {
  Singles sums[kBundle];
  float least;
  ScreenedPartner* next;
};

// The first response comes last. It has a weight in every row, so it gives the degrees of freedom.
template <bool Fixed, size_t Second>
void add_response(const Tables<false>& any, size_t response, size_t bundle, CellSums* scratch,
                  Screening& screening) {
  const Tables<Fixed, Second> tables{any.block, any.anchor, any.bundle};
  for (size_t byte = 0; byte < kBundle; ++byte) {
    const size_t vector = bundle * kBundle + byte;
    CellSums own[(3 * Second + 2) * 3];
    CellSums* cells = Fixed ? own : scratch;
    tables.fill(response, vector, cells);
    const Singles sum = screening.sums[byte] += tables.statistic(cells);
    // Each lane of words holds two of these.
    const auto reached = reinterpret_cast<Words>(sum >= screening.least);
    if (response > 0 || mask_bits(less(Reals{}, to_reals((reached | reached >> 32U) & 1U))) == 0)
      continue;
    const Marks df = tables.degrees_of_freedom(cells);
    for (size_t lane = 0; lane < kMarkWords; ++lane) {
      *screening.next = {static_cast<std::uint32_t>(vector * kMarkWords + lane), sum[lane],
                         static_cast<float>(df[lane])};
      screening.next += sum[lane] >= screening.least ? 1 : 0;
    }
  }
}

size_t screen_partners(const PartnerBlock& block, const AnchorRows& anchor,
                       const std::uint8_t* counts, size_t begin, size_t end, float least,
                       float* scratch, ScreenedPartner* found) {
  auto* cells = reinterpret_cast<CellSums*>(scratch);
  CellSums* summed = cells + (anchor.cells() + 2) * block.levels;
  const Tables<false> tables{block, anchor, summed};
  auto* add = add_response<false, 1>;
  if (block.levels == 3 && anchor.first_levels == 3) {
    if (anchor.second_levels == 1) add = add_response<true, 1>;
    if (anchor.second_levels == 3) add = add_response<true, 3>;
  }

  constexpr size_t kBundleWidth = kBundle * kMarkWords;
  Screening screening{{}, least, found};
  for (size_t bundle = begin / kBundleWidth; bundle * kBundleWidth < end; ++bundle) {
    MULTISURF_UNROLL
    for (size_t byte = 0; byte < kBundle; ++byte) screening.sums[byte] = Singles{};
    for (size_t response = anchor.responses; response-- > 0;) {
      sum_bundle(anchor, counts, block.planes(), response, bundle, summed);
      add(tables, response, bundle, cells, screening);
    }
  }
  return static_cast<size_t>(screening.next - found);
}

void total_block(const PartnerBlock& block, const AnchorRows& anchor, const std::uint8_t* counts,
                 float* scratch, float* totals) {
  auto* line = reinterpret_cast<CellSums*>(scratch);
  CellSums* summed = line + block.levels;
  const Tables<false> tables{block, anchor, summed};
  for (size_t response = 0; response < anchor.responses; ++response) {
    for (size_t vector = 0; vector < kMarkBits; ++vector) {
      if (vector % kBundle == 0)
        sum_bundle(anchor, counts, block.planes(), response, vector / kBundle, summed);
      tables.read_cell(0, response, vector, line);
      for (size_t level = 0; level < block.levels; ++level) {
        float* place = totals + tables.place_in_totals(response, level, vector);
        store_singles(place, line[level].score);
        store_singles(place + kBlockWidth, line[level].weight);
      }
    }
  }
}
