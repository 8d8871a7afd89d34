// The kernels, written once on compiler vector extensions. An instruction set's file includes
// this in an unnamed namespace, after it has defined:
//
//   kName, kGeometry, kCosts, kLanes, kRegisters, and the vector types Reals and Words
//   kFused                         whether a * b + c is one instruction
//   minimum(a, b), maximum(a, b)   b where a is a quiet NaN
//   square_root(a)
//   extract_calls                  from bed_calls.h, or null
//   mask_bits(mask)                one bit a lane
//
// and these, which narrow.h can supply:
//
//   Mask, with & | and ~; equal(), less() and at_most(); mask_of(bits)
//   where(mask, a), choose(mask, a, b)
//   list_rows(first, bits, out)    writes first + each set bit of eight, and counts them
//   look_up(table, picks, shift)   of 16 values, by the four bits of each pick from `shift` on
//   popcounts(words)               by lane
//   add_pair(plane, a, b)          a carry-save adder
//   count_bits(source, words, counts), for kCountTargets targets and up to kCountVectors vectors

static_assert(sizeof(Reals) == kLanes * sizeof(double) && sizeof(Words) == sizeof(Reals));
static_assert(kRowGroup % kLanes == 0 && kLanes <= kSlack);
static_assert(kGeometry.real_width % kLanes == 0 && kGeometry.real_width <= kWordBits);
static_assert(kGeometry.strip_words % kLanes == 0);
static_assert(kGeometry.carrier_targets % kLanes == 0 && kGeometry.carrier_targets <= kWordBits);
static_assert(kSheetTargets % kGeometry.carrier_targets == 0);
static_assert(kChunkRows % kWordBits == 0 && kChunkRows < 256, "a byte counts a chunk's rows");

// clang-format off
#include "vector.h"
#include "add_tree.h"
#include "bits.h"
#include "encode.h"
#include "summaries.h"
#include "real_distances.h"
#include "packed_shared.h"
#include "packed_distances.h"
#include "neighbours.h"
#include "sweep.h"
#include "score_real.h"
#include "packed_rows.h"
#include "score_lookups.h"
#include "score_packed.h"
#include "score_carriers.h"
#include "contrast.h"
#include "linkage.h"
#include "permute.h"
#include "interactions.h"

constexpr Kernels kKernels = {
    kName, kGeometry, kCosts,
    extent, pack_few, pack_many, extract_calls,
    rescale, project_out, spread, interleave, transpose, turn_groups,
    weighted_mean, count_codes,
    real_distances, packed_distances, normalise,
    moments, select_rows, select_outside, minima, gradients,
    score_real, score_packed, score_sheet, look_up_sheet, sum_carriers, pick_mismatches,
    add_contrast,
    kPermuteKernels, kInteractionKernels, kLinkageKernels};
// clang-format on
