// Fills panels from the source. Each worker has an encoder of its own.
#ifndef MULTISURF_CORE_LAYOUT_ENCODER_H
#define MULTISURF_CORE_LAYOUT_ENCODER_H

#include "core/layout/panel.h"

namespace multisurf {

class Encoder {
 public:
  explicit Encoder(const FeatureTable& table) : table_(table), reader_(table) {}

  // `out` has room for panel.bytes(), and is ready to finish() once every piece is there.
  void encode(const Panel& panel, size_t piece, void* out);
  static void finish(const Panel& panel, void* out);

  // Memory that an encoder takes for each row of these panels.
  static size_t row_bytes(const Panel& panel);

 private:
  double* panel_values(const Panel& panel, size_t index);
  const Word* panel_codes(const Panel& panel, size_t index, Word* out);

  void real_panel(const Panel& panel, double* out);
  void real_strip(const Panel& panel, size_t first, double* out);
  void packed_word(const Panel& panel, size_t word, Word* out);

  const FeatureTable& table_;
  FeatureTable::Reader reader_;
  Buffer columns_;
};

}  // namespace multisurf

#endif
