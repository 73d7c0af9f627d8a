#include "feelsim/format/editor/ignored_things.hpp"

#include <algorithm>

#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim::editor {

std::string nameOfIgnored(const Layer& layer, const Stamp& stamp, bool layerHasRoles) {
  if (!stamp.title.empty()) return printable(stamp.title);
  if (!stamp.id.empty() && (layerHasRoles || layer.label.empty())) return printable(stamp.id);
  return printable(layer.label.empty() ? stamp.label : layer.label);
}

void IgnoredCollector::add(const std::string& name, const Stamp& stamp, const std::optional<Box>& box) {
  const auto [place, isNew] = places_.try_emplace(name, all_.size());
  if (isNew) all_.push_back({name, {}, stamp.isCell});
  // Past the limit a thing is still named, but not drawn.
  if (!box || boxes_ == limits::looseShapes) return;
  std::vector<Box>& boxes = all_[place->second].boxes;
  if (stamp.isCell && !boxes.empty() && boxes.back().right == box->left && boxes.back().bottom == box->bottom &&
      boxes.back().top == box->top) {
    boxes.back().right = box->right;
  } else {
    boxes.push_back(*box);
    ++boxes_;
  }
}

std::vector<IgnoredThings> IgnoredCollector::take() {
  const auto rank = [](const IgnoredThings& things) { return std::pair(things.boxes.empty(), things.areCells); };
  std::stable_sort(all_.begin(), all_.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  return std::move(all_);
}

}  // namespace feelsim::editor
