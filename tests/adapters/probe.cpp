// Uses every part of the C++ adapter. `check_probe` in common.sh says what it must do.
#include <stdexcept>

#include "adapters/cpp/feelsim_driver.hpp"

namespace {

class Probe {
 public:
  explicit Probe(const feelsim_driver::Config& config) {
    if (config["requireHold"].flag()) throw std::runtime_error("no \"hold\" in C:\\game\nat all");
    std::cout << "the game's own line\n";
  }

  feelsim_driver::Step step(const feelsim_driver::Frame& frame) {
    const bool dashes = !dashed_ && frame.held("dä\"sh");
    dashed_ = dashed_ || dashes;
    return {frame.jump, std::nullopt, "air", dashes ? "dä\"sh" : ""};
  }

 private:
  bool dashed_ = false;
};

}  // namespace

int main() { return feelsim_driver::serve<Probe>(); }
