// Reads variant-major PLINK 1 .bed files as one genome, a variant at a time.
#ifndef MULTISURF_CORE_DATA_BED_H
#define MULTISURF_CORE_DATA_BED_H

#include <array>
#include <cstdint>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "core/base/buffer.h"
#include "core/data/bed_rows.h"
#include "core/data/source.h"

namespace multisurf {

// A file's size, and the seconds and nanoseconds of its last change.
using FileStamp = std::array<std::int64_t, 3>;

struct BedFile {
  std::string path;
  FileStamp stamp;
  size_t first_variant;  // in the genome
  std::shared_ptr<const BedRows> rows;
};

class BedGenome {
 public:
  explicit BedGenome(const Kernels& kernels) : kernels_(kernels) {}

  // Appends a file as it is now. Of its `samples`, `rows` are in use: as many in every file.
  void add(std::string path, size_t variants, size_t samples, std::vector<Row> rows);
  const BedFile& file_of(size_t variant) const;

 private:
  const Kernels& kernels_;
  std::vector<BedFile> files_;
  size_t variants_ = 0;
};

// One worker's access to a genome. It refuses a file that has changed since it was added.
class BedReader {
 public:
  explicit BedReader(std::shared_ptr<const BedGenome> genome) : genome_(std::move(genome)) {}

  // As BedRows::planes() describes them.
  void planes(size_t variant, Word* out);
  // Counts of the first allele, or NaN.
  void values(size_t variant, double* out);

 private:
  const unsigned char* bytes_of(size_t variant);
  void load(size_t variant);

  std::shared_ptr<const BedGenome> genome_;
  const BedFile* file_ = nullptr;
  std::ifstream stream_;
  std::vector<unsigned char> block_;
  size_t first_ = 0;  // the block's variants
  size_t held_ = 0;
  Buffer scratch_;
  Buffer planes_;
};

}  // namespace multisurf

#endif
