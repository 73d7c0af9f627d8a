#include "feelsim/format/editor/tiled/tiled.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>

#include "feelsim/base/text.hpp"
#include "feelsim/format/editor/drawing.hpp"

namespace feelsim::editor {
namespace {

using Bytes = std::vector<unsigned char>;

[[noreturn]] void refuseData(const std::string& problem) {
  throw BadValue(problem + "; save the map again from Tiled");
}
[[noreturn]] void refuseOverflow() { refuseData("the data unpacks to more than the layer's size"); }

Bytes decodeBase64(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  Bytes bytes;
  unsigned bits = 0;
  unsigned bitCount = 0;
  for (const char c : text) {
    if (c == '=' || c == ' ' || c == '\n' || c == '\r' || c == '\t') continue;
    const std::size_t digit = digits.find(c);
    if (digit == std::string_view::npos) refuseData(inQuotes({&c, 1}) + " is not base64");
    bits = bits << 6U | static_cast<unsigned>(digit);
    bitCount += 6;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes.push_back(static_cast<unsigned char>(bits >> bitCount));
  }
  return bytes;
}

// Unpacks into a buffer of about `size` bytes, as `unpackZstd` does, so data that would unpack without end costs
// nothing.

Bytes unpackZlibOrGzip(const Bytes& packed, std::size_t size) {
  constexpr int eitherHeader = MAX_WBITS + 32;
  Bytes bytes(size + 1);
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(bytes.size());
  if (inflateInit2(&stream, eitherHeader) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (stream.avail_out == 0) refuseOverflow();
  if (status != Z_STREAM_END) refuseData("the compressed data is corrupt or cut off");
  bytes.resize(bytes.size() - stream.avail_out);
  return bytes;
}

Bytes unpackZstd(const Bytes& packed, std::size_t size) {
  Bytes bytes(size);
  const std::size_t result = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) refuseOverflow();
  if (ZSTD_isError(result) != 0) refuseData("the compressed data is corrupt or cut off");
  bytes.resize(result);
  return bytes;
}

std::vector<std::uint32_t> readBase64(std::string_view text, const std::string& compression, std::size_t count) {
  Bytes bytes = decodeBase64(text);
  if (compression == "zlib" || compression == "gzip") {
    bytes = unpackZlibOrGzip(bytes, count * 4);
  } else if (compression == "zstd") {
    bytes = unpackZstd(bytes, count * 4);
  } else if (!compression.empty()) {
    throw BadValue("unknown compression " + inQuotes(compression) + "; use zlib, gzip, zstd or none");
  }
  if (bytes.size() % 4 != 0) refuseData("the data ends in the middle of a tile");
  std::vector<std::uint32_t> tiles(bytes.size() / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i) tiles[i / 4] |= std::uint32_t{bytes[i]} << (i % 4 * 8);
  return tiles;
}

std::vector<std::uint32_t> readCsv(std::string_view text) {
  std::vector<std::uint32_t> tiles;
  for (text = trim(text); !text.empty();) {
    const std::size_t comma = std::min(text.find(','), text.size());
    const std::string_view cell = trim(text.substr(0, comma));
    const auto [end, failure] = std::from_chars(cell.data(), cell.data() + cell.size(), tiles.emplace_back());
    if (failure != std::errc() || end != cell.data() + cell.size())
      refuseData(inQuotes(cell) + " is not a tile's number");
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
  return tiles;
}

}  // namespace

std::vector<std::uint32_t> readTileData(const JsonValue& layer, const JsonValue& data, std::size_t count) {
  return data.reading([&] {
    const std::string encoding = textIn(layer, "encoding");
    std::vector<std::uint32_t> tiles;
    if (!data.is(JsonKind::text)) {
      for (const JsonValue tile : data.items())
        tiles.push_back(static_cast<std::uint32_t>(tile.asWhole(0, UINT32_MAX)));
    } else if (encoding == "base64") {
      tiles = readBase64(data.asText(), textIn(layer, "compression"), count);
    } else if (encoding == "csv" || encoding.empty()) {
      tiles = readCsv(data.asText());
    } else {
      throw BadValue("unknown encoding " + inQuotes(encoding) + "; use csv or base64");
    }
    if (tiles.size() != count)
      refuseData("there are " + counted(count, "cell") + " but data for " + std::to_string(tiles.size()));
    return tiles;
  });
}

}  // namespace feelsim::editor
