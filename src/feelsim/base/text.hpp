// Small text helpers. None depends on the locale.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace feelsim {

std::string_view trim(std::string_view text);
std::string asciiLower(std::string_view text);
bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words);

/// Splits at any of `separators`, and keeps empty parts.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// "a, b or c", with the given last word.
std::string listOf(const std::vector<std::string>& parts, std::string_view conjunction);

/// The same, with the parts after the first `most` as "3 more".
std::string shortListOf(std::vector<std::string> parts, std::size_t most, std::string_view conjunction);

/// "1 frame", "2 frames". Give `plural` where adding an s is wrong.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

/// Shows control characters and bytes that are not UTF-8 as \xNN, so that they cannot act on a terminal.
std::string printable(std::string_view text);
bool isPrintable(std::string_view text);

/// The bytes of the first UTF-8 character. `text` must not be empty.
std::string_view firstCharacterOf(std::string_view text);

/// The user's text in double quotes for a message: printable, and cut short if it is long.
std::string inQuotes(std::string_view text);

/// As a JSON string. `text` must be printable, so that only quotes and backslashes need an escape.
std::string quotedPrintable(std::string_view text);

/// Terminal columns that `text` takes, with East Asian characters counted twice.
std::size_t displayWidth(std::string_view text);
std::string padRight(std::string_view text, std::size_t width);
std::string padLeft(std::string_view text, std::size_t width);

/// What to do about an unknown name: `did you mean "buffer"?`, or the known names if none is close.
std::string suggestName(std::string_view unknown, const std::vector<std::string>& known);

/// The known name that `unknown` is a slip of, or an empty string.
std::string nearestName(std::string_view unknown, const std::vector<std::string>& known);

}  // namespace feelsim
