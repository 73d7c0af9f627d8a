#include <map>

#include "feelsim/analysis/plot/plot.hpp"

namespace feelsim {

void Plot::addSurvey(const SceneEvents& survey) {
  constexpr std::size_t mostShapesOfNode = 4;
  constexpr std::size_t mostLabelsOfKind = 3;
  isYDown = true;
  for (const SceneTrack& track : survey.tracks) tracks.push_back(track.points);
  std::map<std::string, std::size_t> shapeCounts;
  for (const SceneShape& shape : survey.shapes) ++shapeCounts[shape.node];
  std::map<std::string, std::size_t> labelCounts;
  for (const SceneShape& shape : survey.shapes) {
    // Skip a node with many shapes, such as a tile map, since a label could not point at it. Any other node gets one
    // place.
    const bool isNamed = !shape.node.empty() && std::exchange(shapeCounts[shape.node], SIZE_MAX) <= mostShapesOfNode;
    if (!isNamed) continue;
    const bool hasLabel = ++labelCounts[shape.kind] <= mostLabelsOfKind;
    places.push_back({shape.box, hasLabel ? shape.node : "", isGround(shape.role)});
  }
}

}  // namespace feelsim
