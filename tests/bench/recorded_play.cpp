#include <random>

#include "bench/bench.hpp"
#include "feelsim/base/number.hpp"
#include "feelsim/format/file/files.hpp"

namespace feelsim::bench {

std::vector<PlayFrame> recordedPlay(int hours) {
  constexpr std::size_t hop = 40;
  std::mt19937 random(1);
  std::vector<PlayFrame> frames(static_cast<std::size_t>(hours) * 216'000);
  double t = 0;
  for (PlayFrame& frame : frames) {
    frame.t = t;
    t += (14'667 + static_cast<double>(random() % 4'000)) * 1e-6;
  }
  // Each hop is some ground, as little as one frame, then air, with one press anywhere in it.
  for (std::size_t start = 0; start < frames.size(); start += hop) {
    const std::size_t groundFrames = 1 + random() % 20;
    for (std::size_t i = 0; i < groundFrames; ++i) frames[start + i].grounded = true;
    frames[start + random() % hop].jump = true;
  }
  return frames;
}

std::string writePlayScenario(const std::string& name, const std::vector<PlayFrame>& frames) {
  std::string path = scratchPath(name);
  AtomicFile file(path);
  file << "{\"frames\": [";
  for (const PlayFrame& frame : frames) {
    file << (&frame == frames.data() ? "\n" : ",\n") << "  {\"t\": " << formatNumber(frame.t)
         << ", \"grounded\": " << (frame.grounded ? "true" : "false")
         << ", \"jump\": " << (frame.jump ? "true" : "false") << ", \"keys\": []}";
  }
  file << "\n]}\n";
  file.commit();
  return path;
}

}  // namespace feelsim::bench
