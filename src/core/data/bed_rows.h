// Turns a variant's bytes in a .bed file into bit planes of the rows in use, in their order.
#ifndef MULTISURF_CORE_DATA_BED_ROWS_H
#define MULTISURF_CORE_DATA_BED_ROWS_H

#include <vector>

#include "core/base/buffer.h"
#include "kernels/kernels.h"

namespace multisurf {

class BedRows {
 public:
  // This many bytes after a variant's must be readable. Their values do not matter.
  static constexpr size_t kOverrun = 16;

  // `rows` are among the file's `samples`, in any order, and may repeat.
  BedRows(size_t samples, std::vector<Row> rows, const Kernels& kernels);

  bool equals(size_t samples, const std::vector<Row>& rows) const {
    return samples == samples_ && rows == rows_;
  }
  size_t size() const { return rows_.size(); }
  size_t variant_bytes() const { return ceiling_ratio(samples_, 4); }

  // The counts of the first allele, as a CodeCursor gives them.
  void planes(const unsigned char* variant, Buffer& scratch, Word* out) const;

 private:
  void pick(const unsigned char* variant, unsigned char* calls, Word* low, Word* high) const;

  size_t samples_;
  std::vector<Row> rows_;
  const Kernels& kernels_;
  std::vector<CallStretch> stretches_;  // empty unless extracting them beats picking each row
};

}  // namespace multisurf

#endif
