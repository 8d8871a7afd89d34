#include "core/data/bed_rows.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace multisurf {
namespace {

// A stretch costs about as much as picking this many rows one by one.
constexpr size_t kRowsPerStretch = 4;

using Calls = std::array<unsigned char, 4>;

// Each byte's four calls, from the low bits up.
constexpr std::array<Calls, 256> kCalls = [] {
  std::array<Calls, 256> calls{};
  for (size_t byte = 0; byte < calls.size(); ++byte) {
    for (size_t place = 0; place < 4; ++place)
      calls[byte][place] = static_cast<unsigned char>(byte >> (2 * place) & 3U);
  }
  return calls;
}();

// Empty if there are more than `most`.
std::vector<CallStretch> stretches_of(const std::vector<Row>& rows, size_t most) {
  std::vector<CallStretch> stretches;
  size_t bits = 0;
  for (Row row = 0; row < rows.size(); ++row) {
    const Row sample = rows[row];
    const Row word = sample / kWordBits;
    if (row == 0 || sample <= rows[row - 1] || word != stretches.back().word ||
        bits + 1 == kWordBits) {
      if (stretches.size() == most) return {};
      bits = row % 8;
      stretches.push_back({0, word, static_cast<std::uint8_t>(bits), 0});
    }
    stretches.back().samples |= Word{1} << sample % kWordBits;
    stretches.back().bytes = static_cast<std::uint8_t>(++bits / 8);
  }
  return stretches;
}

}  // namespace

BedRows::BedRows(size_t samples, std::vector<Row> rows, const Kernels& kernels)
    : samples_(samples), rows_(std::move(rows)), kernels_(kernels) {
  if (kernels.extract_calls != nullptr)
    stretches_ = stretches_of(rows_, (size() + variant_bytes()) / kRowsPerStretch);
}

// What extract_calls() writes, for rows in any order. `calls` has room for a byte a sample.
void BedRows::pick(const unsigned char* variant, unsigned char* calls, Word* lows,
                   Word* highs) const {
  constexpr Word kLowBits = 0x0101010101010101;
  constexpr Word kToTopByte = 0x0102040810204080;
  const size_t bytes = variant_bytes();
#pragma GCC unroll 4
  for (size_t byte = 0; byte < bytes; ++byte)
    std::memcpy(calls + 4 * byte, kCalls[variant[byte]].data(), 4);

  const size_t count = size();
  const Row* rows = rows_.data();
  for (size_t first = 0; first < count; first += kWordBits) {
    const size_t end = std::min(first + kWordBits, count);
    Word low = 0;
    Word high = 0;
    size_t row = first;
    for (; row + 8 <= end; row += 8) {
      Word eight = 0;
#pragma GCC unroll 8
      for (size_t place = 0; place < 8; ++place)
        eight |= Word{calls[rows[row + place]]} << 8 * place;
      low |= (eight & kLowBits) * kToTopByte >> 56U << (row - first);
      high |= (eight >> 1U & kLowBits) * kToTopByte >> 56U << (row - first);
    }
    for (; row < end; ++row) {
      low |= (Word{calls[rows[row]]} & 1U) << (row - first);
      high |= Word{calls[rows[row]]} >> 1U << (row - first);
    }
    *lows++ = low;
    *highs++ = high;
  }
}

void BedRows::planes(const unsigned char* variant, Buffer& scratch, Word* out) const {
  const size_t words = ceiling_ratio(size(), kWordBits);
  const size_t stored_words = ceiling_ratio(samples_, kWordBits);
  Word* low = scratch.reserve<Word>(2 * (words + 1) + stored_words * kWordBits / sizeof(Word));
  Word* high = low + words + 1;
  Word* rest = high + words + 1;
  if (stretches_.empty()) {
    pick(variant, reinterpret_cast<unsigned char*>(rest), low, high);
  } else {
    low[words - 1] = high[words - 1] = 0;
    kernels_.extract_calls(variant, {stretches_.data(), stretches_.size(), stored_words}, rest, low,
                           high);
  }
  // The file's calls 00, 01, 10 and 11 stand for the codes 2, 3, 1 and 0.
  for (size_t word = 0; word < words; ++word) {
    out[2 * word] = low[word] ^ high[word];
    out[2 * word + 1] = ~high[word];
  }
  if (size() % kWordBits == 0) return;
  for (size_t at = 2 * words - 2; at < 2 * words; ++at) out[at] |= ~Word{0} << size() % kWordBits;
}

}  // namespace multisurf
