// The dense algebra of the regressions that test a set.

void indicate(const Level* levels, size_t count, Level level, double* out) {
  const Reals wanted = broadcast(static_cast<double>(level));
  Words places{};
  for (size_t lane = 0; lane < kLanes; ++lane) places[lane] = 8 * lane;
  for (size_t first = 0; first < count; first += kColumnStep) {
    Word bytes = 0;
    MULTISURF_UNROLL
    for (size_t byte = 0; byte < 8; ++byte) bytes |= Word{levels[first + byte]} << 8 * byte;
    MULTISURF_UNROLL
    for (size_t part = 0; part < kColumnStep; part += kLanes) {
      const Words value = broadcast(bytes >> 8 * part) >> places & 255U;
      store(out + first + part, where(equal(to_reals(value), wanted), broadcast(1.0)));
    }
  }
}

// Adds the rows [begin, end) to a tile of the cross product. Columns past the last repeat it.
template <size_t Height, size_t Width>
MULTISURF_INLINE void cross_tile(DenseColumns a, size_t top, DenseColumns b, size_t left,
                                 const double* weights, size_t begin, size_t end, double* out) {
  const double* tall[Height];
  const double* wide[Width];
  MULTISURF_UNROLL
  for (size_t i = 0; i < Height; ++i) tall[i] = a.values + std::min(top + i, a.count - 1) * a.rows;
  MULTISURF_UNROLL
  for (size_t j = 0; j < Width; ++j) wide[j] = b.values + std::min(left + j, b.count - 1) * b.rows;
  Reals sums[Width][Height] = {};
  for (size_t row = begin; row < end; row += kLanes) {
    MULTISURF_UNROLL
    for (size_t j = 0; j < Width; ++j) {
      const Reals factor =
          weights != nullptr ? load(wide[j] + row) * load(weights + row) : load(wide[j] + row);
      MULTISURF_UNROLL
      for (size_t i = 0; i < Height; ++i) sums[j][i] += load(tall[i] + row) * factor;
    }
  }
  MULTISURF_UNROLL
  for (size_t j = 0; j < Width; ++j) {
    MULTISURF_UNROLL
    for (size_t i = 0; i < Height; ++i) {
      if (top + i < a.count && left + j < b.count)
        out[(left + j) * a.count + top + i] += sum_lanes(sums[j][i]);
    }
  }
}

void cross_product(DenseColumns a, DenseColumns b, const double* weights, double* out) {
  constexpr size_t kHeight = 4;
  constexpr size_t kWidth = 2;
  constexpr size_t kCachedRows = 1024;
  std::fill(out, out + a.count * b.count, 0.0);
  for (size_t begin = 0; begin < a.rows; begin += kCachedRows) {
    const size_t end = std::min(begin + kCachedRows, a.rows);
    for (size_t left = 0; left < b.count; left += kWidth) {
      const size_t bottom = a.values == b.values ? std::min(left + kWidth, a.count) : a.count;
      for (size_t top = 0; top < bottom; top += kHeight)
        cross_tile<kHeight, kWidth>(a, top, b, left, weights, begin, end, out);
    }
  }
}

void combine_columns(DenseColumns columns, const double* coefficients, double* out) {
  std::fill(out, out + columns.rows, 0.0);
  for (size_t column = 0; column < columns.count; ++column) {
    const double* values = columns.values + column * columns.rows;
    const Reals coefficient = broadcast(coefficients[column]);
    for (size_t row = 0; row < columns.rows; row += kLanes)
      add_to(out + row, load(values + row) * coefficient);
  }
}

// For x <= 0. Far below, it stays above the numbers that make arithmetic slow.
MULTISURF_INLINE Reals bounded_exponential(Reals x) {
  return exponential(maximum(x, broadcast(-300.0)));
}

// log(x) for x > 0, as k log(2) + 2 atanh(s) with a Taylor series for the small s.
MULTISURF_INLINE Reals logarithm(Reals x) {
  constexpr double kLog2 = 0.6931471805599453094;
  constexpr Word kBias = 1023;
  const Words exponent = bits_of(x * 1.4142135623730951) >> 52U;
  const Reals near_one = reals_of(bits_of(x) - ((exponent - kBias) << 52U));
  const Reals s = (near_one - 1) / (near_one + 1);
  Reals series{};
  MULTISURF_UNROLL
  for (int odd = 19; odd > 0; odd -= 2) series = series * (s * s) + 2.0 / odd;
  return (to_reals(exponent) - static_cast<double>(kBias)) * kLog2 + s * series;
}

double fit_logit(DenseColumns predictors, const double* counts, double* shares, double* residuals) {
  const size_t last = predictors.count * predictors.rows;
  Reals fit{};
  for (size_t row = 0; row < predictors.rows; row += kLanes) {
    Reals top{};
    for (size_t at = row; at < last; at += predictors.rows)
      top = maximum(load(predictors.values + at), top);
    Reals sum{};
    Reals total{};
    for (size_t at = row; at <= last + row; at += predictors.rows) {
      const Reals below = (at < last ? load(predictors.values + at) : Reals{}) - top;
      const Reals odds = bounded_exponential(below);
      store(shares + at, odds);
      sum += odds;
      total += load(counts + at);
      fit += load(counts + at) * below;
    }
    fit -= total * logarithm(sum);
    const Reals inverse = 1 / sum;
    for (size_t at = row; at <= last + row; at += predictors.rows) {
      const Reals share = load(shares + at) * inverse;
      store(shares + at, share);
      if (at < last) store(residuals + at, load(counts + at) - total * share);
    }
  }
  return sum_lanes(fit);
}

void exponentials(const double* values, size_t count, double top, double* out) {
  for (size_t row = 0; row < count; row += kLanes)
    store(out + row, bounded_exponential(load(values + row) - top));
}

double sum_logarithms(const double* values, size_t count) {
  Reals sum{};
  for (size_t row = 0; row < count; row += kLanes) sum += logarithm(load(values + row));
  return sum_lanes(sum);
}
