// The libFuzzer entry point for the reader that FEELSIM_FUZZ_READER names.
#include <algorithm>
#include <cstdint>

#include "fuzz/readers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using feelsim::fuzz::readers;
  static const auto reader =
      std::find_if(readers().begin(), readers().end(), [](const auto& one) { return one.name == FEELSIM_FUZZ_READER; });
  reader->accepts({reinterpret_cast<const char*>(data), size});
  return 0;
}
