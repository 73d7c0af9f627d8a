#include "feelsim/report/drawing/labels.hpp"

#include "feelsim/base/text.hpp"

namespace feelsim {
namespace {

std::string_view xmlEntity(char c) {
  switch (c) {
    case '&': return "&amp;";
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '"': return "&quot;";
    case '\'': return "&apos;";
    default: return "";
  }
}

}  // namespace

std::string xmlText(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    const std::string_view entity = xmlEntity(c);
    escaped += entity.empty() ? std::string_view(&c, 1) : entity;
  }
  return escaped;
}

}  // namespace feelsim
