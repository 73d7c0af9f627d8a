// The readers that the project wrote, each as a function of any bytes. A reader may refuse; it may not crash.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace feelsim::fuzz {

struct Reader {
  std::string name;
  void (*read)(std::string_view bytes);

  /// Whether the bytes were accepted. Any exception but a message for the user gets out.
  bool accepts(std::string_view bytes) const;
};

const std::vector<Reader>& readers();

}  // namespace feelsim::fuzz
