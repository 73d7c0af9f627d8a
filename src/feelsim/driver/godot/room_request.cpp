#include "feelsim/driver/request.hpp"

#include "feelsim/base/number.hpp"
#include "feelsim/format/json/json_text.hpp"

namespace feelsim {

std::string roomForStage(const Level& level) {
  // The engine's numbers have single precision, so an endless floor ends this far from the start.
  constexpr double farthest = 1e5;
  const Point start = level.start();
  const Box kept = widened({start.x, start.y, start.x, start.y}, farthest);
  std::vector<Shape> shapes;
  level.forEachShape(kept, [&](const Shape& shape) {
    if (!isGround(shape.kind)) return;
    // Tiles side by side are one box, since a body can catch on a seam.
    Shape* last = shapes.empty() ? nullptr : &shapes.back();
    const auto isLevelWith = [&](const Shape& other) {
      return other.topLeft == shape.topRight && other.topRight == shape.topRight;
    };
    if (last != nullptr && last->kind == shape.kind && last->right == shape.left && last->bottom == shape.bottom &&
        isLevelWith(*last) && isLevelWith(shape)) {
      last->right = shape.right;
    } else {
      shapes.push_back(shape);
    }
  });
  std::vector<std::string> items;
  items.reserve(shapes.size());
  for (const Shape& shape : shapes) {
    items.push_back(
        jsonArray({shape.kind == Role::oneWay ? "true" : "false", formatNumber(std::max(shape.left, kept.left)),
                   formatNumber(std::min(shape.right, kept.right)), formatNumber(std::max(shape.bottom, kept.bottom)),
                   formatNumber(shape.topLeft), formatNumber(shape.topRight)}));
  }
  return JsonObject()
      .raw("start", jsonArray({formatNumber(start.x), formatNumber(start.y)}))
      .raw("shapes", jsonArray(items))
      .str();
}

}  // namespace feelsim
