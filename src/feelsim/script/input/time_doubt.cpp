#include "feelsim/script/input/time_doubt.hpp"

#include <algorithm>
#include <cmath>

#include "feelsim/base/number.hpp"

namespace feelsim {

std::string doubtAboutTimes(const Script& script) {
  // A single stall among usual frames is a hitch that the script means to have.
  const double usual = 1 / script.fps;
  std::vector<double> gaps;
  bool areWhole = true;
  for (Frame frame = 1; frame < script.frameCount(); ++frame) {
    const double gap = script.times[frame] - script.times[frame - 1];
    const bool isLong = gap > std::max(0.9, 1.5 * usual);
    if (isLong) gaps.push_back(gap);
    const bool isGiven = std::fabs(gap - usual) > 1e-6 && gap > 0;
    areWhole = areWhole && (!isGiven || (isLong && script.times[frame] == std::floor(script.times[frame])));
  }
  if (gaps.empty() || (2 * gaps.size() < script.frameCount() && !(areWhole && gaps.size() > 1))) return "";
  const auto [least, most] = std::minmax_element(gaps.begin(), gaps.end());
  const std::string apart = formatRounded(*least, 1) + (*most - *least < 0.05 ? "" : " to " + formatRounded(*most, 1));
  const std::string problem = "t is in seconds, so these frames are " + apart + " s apart; ";
  if (*most < 1.05) return problem + "if t counts frames, leave it out, as each entry is one frame";
  const std::string ifMilliseconds =
      "if t is in milliseconds, write " + formatRounded(*most / 1000, 6) + " for " + formatRounded(*most, 3);
  const bool isSteady = *least >= 4 && *most < 1.5 * *least;
  const std::string ifFrames = R"(if t counts frames, leave it out and give an entry that lasts 5 frames "repeat": 5)";
  return problem + (isSteady ? ifMilliseconds + "; " + ifFrames : ifFrames + "; " + ifMilliseconds);
}

}  // namespace feelsim
