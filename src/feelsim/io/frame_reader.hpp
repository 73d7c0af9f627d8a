// Reads a scenario's `frames`, one entry at a time.
#pragma once

#include "feelsim/io/json_value.hpp"
#include "feelsim/sim/script_builder.hpp"

namespace feelsim {

class FrameReader {
 public:
  explicit FrameReader(ScriptBuilder& builder) : builder_(&builder) {}
  void read(const JsonValue& frame);

  /// The first field that set `grounded` or `wall`, which a world further down the file would forbid.
  const std::string& whereContact() const { return whereContact_; }

 private:
  void readField(const JsonValue& field);
  void readKeys(const JsonValue& list, std::vector<Key>& keys);

  ScriptBuilder* builder_;
  FrameEntry entry_;
  std::string whereContact_;
};

}  // namespace feelsim
