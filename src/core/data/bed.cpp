#include "core/data/bed.h"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

namespace multisurf {
namespace {

constexpr size_t kHeaderBytes = 3;
// Reading this much costs little more than asking for it.
constexpr size_t kLeastBlockBytes = size_t{1} << 13U;
constexpr size_t kMostBlockBytes = size_t{1} << 17U;
constexpr std::array<double, 4> kCounts = {0, 1, 2, kMissing};

// All zeros if there is no such file. Older Macs have no <filesystem>.
FileStamp stamp_of(const std::string& path) {
#ifdef _WIN32
  struct _stat64 status {};
  if (_stat64(path.c_str(), &status) != 0) return {};
  return {status.st_size, status.st_mtime, 0};
#else
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
#ifdef __APPLE__
  return {status.st_size, status.st_mtime, status.st_mtimespec.tv_nsec};
#else
  return {status.st_size, status.st_mtime, status.st_mtim.tv_nsec};
#endif
#endif
}

}  // namespace

void BedGenome::add(std::string path, size_t variants, size_t samples, std::vector<Row> rows) {
  const bool shared = !files_.empty() && files_.back().rows->equals(samples, rows);
  const FileStamp stamp = stamp_of(path);
  files_.push_back({std::move(path), stamp, variants_,
                    shared ? files_.back().rows
                           : std::make_shared<const BedRows>(samples, std::move(rows), kernels_)});
  variants_ += variants;
}

const BedFile& BedGenome::file_of(size_t variant) const {
  return *std::prev(std::partition_point(files_.begin(), files_.end(), [&](const BedFile& file) {
    return file.first_variant <= variant;
  }));
}

void BedReader::planes(size_t variant, Word* out) {
  const unsigned char* bytes = bytes_of(variant);
  file_->rows->planes(bytes, scratch_, out);
}

void BedReader::values(size_t variant, double* out) {
  const size_t rows = genome_->file_of(variant).rows->size();
  Word* words = planes_.reserve<Word>(2 * ceiling_ratio(rows, kWordBits));
  planes(variant, words);
  for (size_t first = 0; first < rows; first += kWordBits, words += 2) {
    const size_t end = std::min(first + kWordBits, rows);
    Word low = words[0];
    Word high = words[1];
    for (size_t row = first; row < end; ++row, low >>= 1U, high >>= 1U)
      out[row] = kCounts[(low & 1U) + 2 * (high & 1U)];
  }
}

const unsigned char* BedReader::bytes_of(size_t variant) {
  if (variant < first_ || variant >= first_ + held_) load(variant);
  return block_.data() + (variant - first_) * file_->rows->variant_bytes();
}

// Reads further ahead for as long as the variants that are asked for follow each other closely.
void BedReader::load(size_t variant) {
  const BedFile& file = genome_->file_of(variant);
  if (&file != file_) {
    file_ = &file;
    stream_.close();
    stream_.rdbuf()->pubsetbuf(nullptr, 0);
    stream_.open(file.path, std::ios::binary);
  }
  const size_t stride = file.rows->variant_bytes();
  const bool follows = variant >= first_ && variant < first_ + held_ + 4;
  const size_t ahead =
      std::clamp(follows ? 2 * held_ * stride : 0, kLeastBlockBytes, kMostBlockBytes);
  const size_t bytes = ceiling_ratio(ahead, stride) * stride;
  block_.resize(std::max(block_.size(), bytes + BedRows::kOverrun));
  stream_.clear();
  stream_.seekg(
      static_cast<std::streamoff>(kHeaderBytes + (variant - file.first_variant) * stride));
  stream_.read(reinterpret_cast<char*>(block_.data()), static_cast<std::streamsize>(bytes));
  first_ = variant;
  held_ = stamp_of(file.path) == file.stamp ? static_cast<size_t>(stream_.gcount()) / stride : 0;
  if (held_ == 0) {
    throw Refusal("Can't read " + file.path +
                  ": it was moved or changed after it was opened. Call open_plink() again.");
  }
}

}  // namespace multisurf
