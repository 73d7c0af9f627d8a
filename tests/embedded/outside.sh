#!/bin/sh
# Builds a game's own project against feelsim::core, by add_subdirectory and then by find_package.
# Usage: outside.sh CMAKE FEELSIM_SOURCE
set -eu
cmake=$1
source=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$1"
  exit 1
}

# Configures the project $1 in the folder $2. The program's libraries must not even be looked for.
configure() {
  project=$1
  folder=$work/$2
  shift 2
  "$cmake" -S "$project" -B "$folder" "$@"
  if grep -E '^(CLI11|nlohmann_json|Catch2)_' "$folder/CMakeCache.txt"; then fail "the core asked for a library"; fi
}

play() {
  configure "$source/tests/embedded/outside" "$@"
  "$cmake" --build "$work/$1"
  "$work/$1/game" || fail "$1: the game jumps on the wrong frame"
  [ "$("$work/$1/example")" = "jump on frame 7" ] || fail "$1: the manual's example jumps on the wrong frame"
}

[ "$(wc -l <"$source/tests/embedded/example.cpp")" -lt 20 ] || fail "the manual's example is no longer under 20 lines"

play subdirectory -DFEELSIM_SOURCE="$source"
"$cmake" --install "$work/subdirectory" --prefix "$work/shipped"
[ ! -e "$work/shipped" ] || fail "installing the game installs feelsim too"

configure "$source" core -DFEELSIM_BUILD_PROGRAM=OFF
"$cmake" --install "$work/core" --prefix "$work/prefix"
mv "$work/prefix" "$work/moved prefix"
play package -DCMAKE_PREFIX_PATH="$work/moved prefix"
