// The largest inputs that feelsim takes. Each is refused before the work starts, by name and number.
#pragma once

#include <cstddef>
#include <cstdint>

#include "feelsim/sim/input.hpp"

namespace feelsim::limits {

inline constexpr std::size_t frames = 20'000'000;
inline constexpr std::uint64_t fileBytes = std::uint64_t{2} << 30U;
inline constexpr std::size_t lineBytes = std::size_t{16} << 20U;  ///< In a recording.
inline constexpr std::size_t driverFrames = 1'000'000;
inline constexpr std::size_t replyBytes = std::size_t{64} << 20U;
inline constexpr std::size_t columns = 65'536;
inline constexpr std::size_t nesting = 32;
inline constexpr std::size_t jsonValues = 2'000'000;  ///< Held at once, which leaves out frames already read.
inline constexpr std::size_t keys = maxKeys;
inline constexpr std::size_t axes = 64;
inline constexpr std::size_t keyNameBytes = 64;
inline constexpr std::size_t runs = 1'000;
inline constexpr double cells = 1e8;
inline constexpr double length = 1e6;  ///< Of anything in a level, and of speeds and accelerations.
inline constexpr std::size_t tiles = 100'000'000;
inline constexpr double thinnestShape = 0.001;
inline constexpr std::size_t levelFileBytes = std::size_t{256} << 20U;  ///< Of XML, which is held whole.
inline constexpr std::size_t levelFileCells = 16'000'000;               ///< Of all layers, empty ones included.
inline constexpr std::size_t looseShapes = 1'000'000;
inline constexpr std::size_t polygonPoints = 1'000;
inline constexpr double rate = 10'000;
inline constexpr double time = 4e9;  ///< Up to here a double still tells microseconds apart.
inline constexpr double durationSeconds = 3'600;
inline constexpr int jumpCount = 255;
inline constexpr double frameSteps = 1e11;

}  // namespace feelsim::limits
