#include "feelsim/script/input/key_names.hpp"

#include <algorithm>

#include "feelsim/base/error.hpp"
#include "feelsim/base/limits.hpp"
#include "feelsim/base/text.hpp"

namespace feelsim {

std::optional<Key> findKey(const KeyNames& names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Key>(found - names.begin());
}

Key addKey(KeyNames& names, std::string_view name) {
  if (const std::optional<Key> known = findKey(names, name)) return *known;
  std::string normal = normalKeyName(name);
  if (const std::optional<Key> known = findKey(names, normal)) return *known;
  if (names.size() > limits::keys) {
    throw BadValue(inQuotes(name) + " is past the limit of 256 distinct keys; leave out the keys that do not matter");
  }
  names.push_back(std::move(normal));
  return static_cast<Key>(names.size() - 1);
}

std::string normalKeyName(std::string_view name) {
  std::string normal = asciiLower(trim(name));
  if (normal.empty()) throw BadValue(R"(the key name is empty; give it a name such as "left")");
  if (normal.size() > limits::keyNameBytes) {
    throw BadValue("the key name " + inQuotes(name) + " is above the limit of 64 bytes; shorten it");
  }
  if (normal.find_first_of(" *^+,") != std::string::npos || !isPrintable(normal)) {
    throw BadValue("the key name " + inQuotes(name) +
                   " has a space, a control character or one of *^+, which traces use; rename it");
  }
  return normal;
}

DirectionKeys directionKeys(const KeyNames& names) {
  const auto key = [&](std::string_view name) { return findKey(names, name).value_or(absentKey); };
  return {key("left"), key("right"), key("down"), key("up")};
}

}  // namespace feelsim
