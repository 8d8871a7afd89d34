#include "core/permute/shuffler.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace multisurf {
namespace {

// SplitMix64 (Steele, Lea and Flood 2014): cheap to seed, and the same on every platform.
constexpr Word mix(Word bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

constexpr Word kGoldenGamma = 0x9e3779b97f4a7c15U;

}  // namespace

Shuffler::Shuffler(const Design& design, const PermuteKernels& kernels)
    : kernels_(kernels),
      residuals_(arma::conv_to<arma::fmat>::from(design.residuals)),
      root_weights_(arma::conv_to<arma::fvec>::from(design.root_weights)),
      basis_(arma::conv_to<arma::fmat>::from(design.basis)),
      strata_(design.strata),
      by_stratum_(strata_.size()),
      seed_(mix(design.seed)) {
  for (size_t column = 0; column < residuals_.n_cols; ++column) {
    const arma::vec weighted = design.residuals.col(column) % arma::square(design.root_weights);
    lengths_.push_back(static_cast<float>(std::sqrt(arma::accu(arma::square(weighted)))));
  }
  std::iota(by_stratum_.begin(), by_stratum_.end(), 0);
  std::stable_sort(by_stratum_.begin(), by_stratum_.end(),
                   [&](Row a, Row b) { return strata_[a] < strata_[b]; });
}

double Shuffler::fill_cost() const {
  return static_cast<double>(tile_size() * (24 + columns() * (8 + basis_.n_cols))) / 4;
}

// Fisher and Yates's shuffle within each stratum. `sources` follows the order of `by_stratum_`.
void Shuffler::shuffle(size_t draw, std::vector<Row>& sources) const {
  sources = by_stratum_;
  if (draw == 0) return;
  Word state = mix(seed_ + draw * kGoldenGamma);
  for (size_t index = 1, first = 0; index < sources.size(); ++index) {
    if (strata_[by_stratum_[index]] != strata_[by_stratum_[first]]) first = index;
    state += kGoldenGamma;
    const size_t other = first + (((mix(state) >> 32U) * (index - first + 1)) >> 32U);
    std::swap(sources[index], sources[other]);
  }
}

// Shuffled residuals are adjusted for the covariates again (Freedman and Lane 1983). Otherwise a
// part of each would be lost on features that have been adjusted, and none of the observed one.
void Shuffler::fill(size_t number, float* tiles) const {
  const size_t rows = strata_.size();
  std::vector<Row> sources;
  for (size_t lane = 0; lane < kTileDraws; ++lane) {
    shuffle(number * kTileDraws + lane, sources);
    for (size_t column = 0; column < columns(); ++column) {
      float* const draws = tiles + column * tile_size() + lane;
      const float* const residuals = residuals_.colptr(column);
      for (size_t index = 0; index < rows; ++index) {
        const Row row = by_stratum_[index];
        draws[row * kTileDraws] = root_weights_[row] * residuals[sources[index]];
      }
    }
  }
  for (size_t column = 0; column < columns(); ++column) {
    float* const tile = tiles + column * tile_size();
    kernels_.project_draws(basis_.memptr(), basis_.n_cols, rows, tile);
    kernels_.scale_draws(root_weights_.memptr(), rows, lengths_[column], tile);
  }
}

Spread Shuffler::spread() const {
  const size_t rows = strata_.size();
  std::vector<float> tiles(columns() * tile_size());
  fill(0, tiles.data());
  Spread spread;
  spread.observed.zeros(rows, columns());
  spread.usual_squares.zeros(rows, columns());
  spread.shares.zeros(rows, 2);
  for (size_t at = 0; at < rows * columns(); ++at) {
    const float* const draws = &tiles[at * kTileDraws];
    spread.observed[at] = draws[0];
    spread.usual_squares[at] =
        std::inner_product(draws, draws + kTileDraws, draws, 0.0) / kTileDraws;
    spread.shares.at(at % rows, 0) += spread.observed[at] * spread.observed[at];
    spread.shares.at(at % rows, 1) += spread.usual_squares[at];
  }
  // By weighted least squares. What is fitted is made into shares again.
  const auto basis = arma::conv_to<arma::mat>::from(basis_);
  const auto roots = arma::conv_to<arma::vec>::from(root_weights_);
  arma::mat& fitted = spread.fitted_shares;
  fitted = basis * arma::mat(basis.t() * (spread.shares.each_col() % roots));
  fitted.each_col() /= roots;
  fitted.transform([](double share) { return share > 0 ? share : 0; });
  fitted.each_row() /= arma::sum(fitted);
  return spread;
}

}  // namespace multisurf
