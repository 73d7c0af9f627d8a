// Reads a scenario's `frames`, one entry at a time.
#pragma once

#include "feelsim/io/json_value.hpp"
#include "feelsim/sim/script_builder.hpp"

namespace feelsim {

class FrameReader {
 public:
  explicit FrameReader(ScriptBuilder& builder) : builder_(&builder) {}
  void read(const JsonValue& frame);

 private:
  void readField(const JsonValue& field);
  void readKeys(const JsonValue& list, std::vector<Key>& keys);

  ScriptBuilder* builder_;
  FrameEntry entry_;
};

}  // namespace feelsim
