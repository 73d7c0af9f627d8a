// The names behind key numbers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelsim/sim/input.hpp"

namespace feelsim {

/// By `Key`, so the first is "jump".
using KeyNames = std::vector<std::string>;

std::optional<Key> findKey(const KeyNames& names, std::string_view name);

/// The key with this name, added if it is new. Throws `BadValue`.
Key addKey(KeyNames& names, std::string_view name);

/// Trims a key name and folds it to lower case. Throws `BadValue` if it cannot be one.
std::string normalKeyName(std::string_view name);

DirectionKeys directionKeys(const KeyNames& names);

}  // namespace feelsim
