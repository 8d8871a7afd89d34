// Takes rows out of a .bed variant by whole words, with x86's BMI2.

void extract_calls(const unsigned char* variant, const Extraction& rows, Word* scratch, Word* low,
                   Word* high) {
  constexpr Word kLowBits = 0x5555555555555555;
  for (size_t word = 0; word < rows.words; ++word) {
    Word calls[2];
    std::memcpy(calls, variant + word * sizeof calls, sizeof calls);
    scratch[2 * word] = _pext_u64(calls[0], kLowBits) | _pext_u64(calls[1], kLowBits) << 32U;
    scratch[2 * word + 1] = _pext_u64(calls[0], ~kLowBits) | _pext_u64(calls[1], ~kLowBits) << 32U;
  }
  Word unfinished[2] = {0, 0};
  size_t byte = 0;
  const CallStretch* const end = rows.stretches + rows.count;
  for (const CallStretch* next = rows.stretches; next != end; ++next) {
    const CallStretch stretch = *next;
    MULTISURF_UNROLL
    for (size_t plane = 0; plane < 2; ++plane) {
      const Word bits = _pext_u64(scratch[2 * size_t{stretch.word} + plane], stretch.samples);
      const Word filled = unfinished[plane] | bits << stretch.shift;
      std::memcpy(reinterpret_cast<char*>(plane == 0 ? low : high) + byte, &filled, sizeof filled);
      unfinished[plane] = filled >> 8U * stretch.bytes;
    }
    byte += stretch.bytes;
  }
}
