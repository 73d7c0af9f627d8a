#include "feelsim/report/drawing/labels.hpp"

#include <vector>

#include "feelsim/base/text.hpp"

namespace feelsim {

double roundStep(double least) {
  double power = 1;
  while (power > least && power > 1e-9) power /= 10;
  while (power * 10 < least) power *= 10;
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (power * factor >= least) return power * factor;
  }
  return power * 10;
}

std::string fitLabel(std::string_view text, std::size_t width) {
  std::string whole = printable(text);
  if (displayWidth(whole) <= width) return whole;
  std::vector<std::string_view> characters;
  for (std::string_view rest = whole; !rest.empty(); rest.remove_prefix(characters.back().size()))
    characters.push_back(firstCharacterOf(rest));
  std::string head;
  std::string tail;
  for (std::size_t first = 0, last = characters.size(), used = 1; first < last;) {
    const bool toHead = first <= characters.size() - last;
    const std::string_view next = toHead ? characters[first++] : characters[--last];
    used += displayWidth(next);
    if (used > width) break;
    if (toHead) head += next;
    if (!toHead) tail.insert(0, next);
  }
  return head + "…" + tail;
}

}  // namespace feelsim
