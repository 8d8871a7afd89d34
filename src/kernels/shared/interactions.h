// The kernels of the search for interactions.

// clang-format off
#include "interactions_count.h"
#include "interactions_tables.h"
#include "interactions_dense.h"

constexpr InteractionKernels kInteractionKernels = {
    kBlockWidth, mark_level, count_runs, total_block, screen_partners,
    indicate, cross_product, combine_columns, fit_logit, exponentials, sum_logarithms};
// clang-format on
