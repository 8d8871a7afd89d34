// The contract between the engine and its vector kernels.
//
// A kernel never allocates, throws or calls R. Missing values are NaN. A packed feature is a code
// in a few bit planes, with every bit set where it is missing.
#ifndef MULTISURF_KERNELS_KERNELS_H
#define MULTISURF_KERNELS_KERNELS_H

#include <array>
#include <vector>

#include "interactions.h"
#include "linkage.h"
#include "permute.h"
#include "types.h"

namespace multisurf {

// The parts of the layouts that are the same for every instruction set.
constexpr size_t kFewPlanes = 2;       // for up to three levels
constexpr size_t kManyPlanes = 5;      // for up to 31
constexpr size_t kRowGroup = 8;        // rows interleaved in a distance panel
constexpr size_t kMaxPanelWords = 64;  // words a plane in a packed distance panel
constexpr size_t kGapRows = 1024;      // whose gaps in one feature of a packed panel lie together
constexpr size_t kChunkRows = 128;     // rows whose values or weights stay in the first-level cache
constexpr size_t kMaxRuns = 64;        // that go through the chunks together
constexpr size_t kSheetTargets = 96;
constexpr size_t kListHeader = 3;  // bytes before the rows of a carrier list

// Stands for a gap among values from 0 to 1. One mask then takes a difference's sign and, if it is
// with a gap, its size. In a sum, it drowns the other values.
constexpr double kFarGap = 0x1p200;

// A rough panel rounds its values to so many steps. The sum of its slots then fits in 32 bits.
constexpr size_t kRoughSlots = 32;
constexpr double kRoughSteps = 0x1p32 / kRoughSlots - 1;

// The parts that suit one instruction set's registers.
struct Geometry {
  size_t real_width;       // features in a real strip
  size_t strip_words;      // words a plane in a packed strip
  size_t carrier_targets;  // targets that are scored side by side on carrier lists
};

// Rough cycles for one feature and one pair of rows. They steer the plan and the progress bar.
struct Costs {
  double packed_distance;
  double real_distance;
  double rough_distance;
  double counters;  // this and the next, if the rows are neighbours
  double real_score;
  double carriers;  // if the row is a carrier
  double lookups;   // if the rows are neighbours
};

struct Extent {
  double low;
  double high;
  size_t observed;
};

struct Levels {
  double low;
  double middle;  // NaN for a feature with two levels
  double high;
};

struct Moments {
  double count;
  double mean;
  double squares;  // sum of squared deviations from the mean
};

// What one real feature adds for a pair of rows. Values carry their weight, except in kUnequal.
enum class Difference : std::uint8_t {
  kAbsolute,
  kAbsoluteWithGaps,
  kRough,  // absolute, in 32-bit integers, without gaps
  kSquared,
  kSquaredWithGaps,
  kUnequal,
  kMinimum
};

// A real panel is [row group][slot][kRowGroup]. A slot has one feature, or two rough ones. After
// them comes one for each row's sum, as |a - b| = a + b - 2 min(a, b).
struct RealPanel {
  Difference difference;
  size_t features;

  constexpr size_t slots() const {
    return difference == Difference::kRough ? ceiling_ratio(features, 2) : features;
  }
  constexpr size_t group_size() const { return (slots() + 1) * kRowGroup; }
};

// A rectangle of pairs. Target t and row j are at [t * stride + j] in the outputs.
struct Tile {
  const Row* targets;  // ascending
  size_t target_count;
  size_t row_begin;  // both ends are multiples of kRowGroup
  size_t row_end;
  bool triangle;  // whether rows past a target may be skipped
  double sign;
  size_t stride;
};

// Neighbours of one target that have the same membership. For each feature of a strip, over the
// defined diffs: sums += weight * factor * diff, and masses += membership * row weight.
struct Neighbours {
  Row target;
  const Row* rows;
  const double* factors;      // by neighbour; null for all 1, as on strips of kManyPlanes
  const double* row_weights;  // by row; the same
  size_t count;
  double weight;
  double membership;
};

// The weights of pairs of rows, for up to kSheetTargets targets. Those of target t in chunk c are
// the entries from starts[c * target_count + t] to the next start.
struct SheetView {
  const Row* targets;
  size_t target_count;
  size_t row_count;
  const Row* starts;
  const std::uint8_t* rows;  // from the chunk's first
  const double* weights;
  const double* row_totals;  // each row's weight at either end of a pair
};

// Consecutive rows whose samples ascend within one word of 64.
struct CallStretch {
  Word samples;
  Row word;
  std::uint8_t shift;  // the first row's place in its byte; the last's is then below 63
  std::uint8_t bytes;  // that it completes
};

// Stretches that cover the rows in order, from a variant of so many words of samples.
struct Extraction {
  const CallStretch* stretches;
  size_t count;
  size_t words;
};

struct Packed {
  const Word* words;
  size_t features;
  size_t code_planes;
  // A distance panel with gaps also has them as [kGapRows rows][feature][gap_words] bits, after
  // which kSlack words may be read.
  const Word* gaps;
  size_t gap_words;
};

struct RealStrip {
  size_t features;
  const double* values;  // [row][real_width]
  const double* ramps;   // a diff above its feature's counts as 1; or null
  bool far_gaps;         // whether gaps are kFarGap
};

// Sums and masses of one side of a contrast, an entry a feature.
struct SideSums {
  double* sums;
  double* masses;  // null on a strip without gaps
};

// A run of neighbours, and where its sums go.
struct RunSums {
  Neighbours run;
  SideSums out;
};

// Sums over carrier lists, each laid out as [feature][carrier_targets].
struct CarrierSums {
  const Word* codes;  // [feature][plane]: the targets' own, a bit each
  const double* ones;
  const double* twos;
  const double* missing;
  const double* missing_mass;
  const double* total;  // [carrier_targets]: over all rows
  const double* total_mass;
};

struct Kernels {
  const char* name;
  Geometry geometry;
  Costs costs;

  // Encoding. `count` is a multiple of kWordBits, or of kRowGroup from rescale() on.
  Extent (*extent)(const double* values, size_t count);
  // These write kFewPlanes and kManyPlanes words for each 64 values, and are false if some value
  // is neither a level nor missing. The many levels are low, low + 1, ..., low + 30.
  bool (*pack_few)(const double* values, size_t count, Levels levels, Word* planes);
  bool (*pack_many)(const double* values, size_t count, double low, Word* planes);
  // Writes the low and the high bits of the rows' calls in a .bed variant, and up to a word more.
  // `scratch` takes two words for each of its own. Null where the processor has no quick way.
  void (*extract_calls)(const unsigned char* variant, const Extraction& rows, Word* scratch,
                        Word* low, Word* high);
  // values = (values * unit - origin) * scale
  void (*rescale)(double* values, size_t count, double unit, double origin, double scale);
  // Takes the part along `direction`, which has length 1, out of values without gaps.
  void (*project_out)(double* values, size_t count, const double* direction);
  // Writes one feature of a real panel. They must come in order, and share the room for `sums`.
  void (*spread)(const double* values, size_t count, RealPanel panel, size_t feature, double* sums,
                 double* out);
  // Copies `columns` columns, which are `stride` apart, into the rows of a real strip, with `gap`
  // for NaN. They are kRowGroup, or all that the strip has room for.
  void (*interleave)(const double* values, size_t columns, size_t stride, size_t count, double gap,
                     double* strip);
  // Turns the `words` of 64 columns into one word of a packed panel, whose groups of rows are
  // `group_size` apart. It reads up to kSlack words more.
  void (*transpose)(const Word* const* columns, size_t words, size_t planes, size_t group_size,
                    Word* out);
  // Turns a packed panel of strip_words into a packed strip, in place.
  void (*turn_groups)(Word* words, size_t groups, size_t planes);

  // Summaries of any rows: the mean of the defined values, and how many have each of four codes,
  // or their weight if `weights`, which reaches to the end of the last word, is not null.
  // The first reads kSlack values and weights more.
  double (*weighted_mean)(const double* values, const double* weights, size_t count);
  std::array<double, 4> (*count_codes)(const Word* planes, size_t begin, size_t end,
                                       const double* weights);

  // Distances.
  void (*real_distances)(RealPanel panel, const double* values, const double* weights,
                         const Tile& tile, double* sums);
  // Packed panels are [row group][word][plane][kRowGroup]. One with gaps is given `shared`, for the
  // number of features that a pair has in common, and may then go without `sums`.
  void (*packed_distances)(const Packed& panel, const Tile& tile, double* sums, double* shared);
  // distances = sums / (base + shared), or its root; NaN where the divisor is 0.
  void (*normalise)(const double* sums, const double* shared, double base, bool root, size_t count,
                    double* distances);

  // Neighbours. All of these pass over NaN.
  Moments (*moments)(const double* values, size_t count);
  // Lists the rows in [begin, end) with low <= key <= high, and returns their number.
  size_t (*select)(const double* keys, size_t begin, size_t end, double low, double high,
                   Row* rows);
  // The same for the other rows below `end`; this one does list NaN.
  size_t (*select_outside)(const double* keys, size_t end, double low, double high, Row* rows);
  // minima[c] = min(minima[c], keys[c + m * width]) over whole rounds; width is a multiple of 8.
  void (*minima)(const double* keys, size_t count, size_t width, double* minima);
  // gradients[k] = tanh(slope * |distances[rows[k]] - edge|)
  void (*gradients)(const double* distances, const Row* rows, size_t count, double edge,
                    double slope, double* gradients);

  // Scoring. These two take up to kMaxRuns runs, so many rows at a time. Packed strips are
  // [row][plane][strip_words], and bit b of word w goes to b * strip_words + w.
  void (*score_real)(const RealStrip& strip, const RunSums* runs, size_t count, size_t step);
  void (*score_packed)(const Packed& strip, const RunSums* runs, size_t count, size_t step);
  // totals += sum of weight * diff, on a strip without gaps.
  void (*score_sheet)(const RealStrip& strip, const SheetView& sheet, double* totals);
  void (*look_up_sheet)(const Packed& strip, const SheetView& sheet, double* totals);
  // Adds weights[row][carrier_targets] over each of `count` lists of rows to its feature's sums.
  // A list is bytes: the feature's low and high, the number of rows, and the rows.
  void (*sum_carriers)(const double* weights, const std::uint8_t* lists, size_t count,
                       double* sums);
  // Adds, for each target, the sum over the rows that differ from it.
  void (*pick_mismatches)(const CarrierSums& carriers, size_t features, SideSums side);
  // totals += weight * (misses - hits), each as sum / mass; clears both sides.
  void (*add_contrast)(SideSums hits, SideSums misses, size_t count, double weight, bool one_sided,
                       double* totals);

  PermuteKernels permute;
  InteractionKernels interactions;
  LinkageKernels linkage;
};

// Each is null where this build or this processor cannot run it.
const Kernels* avx512_kernels();
const Kernels* avx2_kernels();
const Kernels* neon_kernels();
const Kernels* portable_kernels();

// The kernels that run here, fastest first.
std::vector<const Kernels*> usable_kernels();

}  // namespace multisurf

#endif
