#!/bin/sh
# Builds the program in several ways, and holds each to the same bytes as the usual build.
# Usage: check.sh BUILD JOBS VARIANT...   The variants are in `configure` below.
set -eu
cd "$(dirname "$0")/../.."
build=$1
jobs=$2
shift 2
packages="$(cd "$build" && pwd)/packages"
native="$(cd "$build" && pwd)/feelsim"

# Sets `flags` for CMake, `cxxflags` for the compiler, and `runner` for a program that this machine cannot run by itself.
# With -march=native a compiler may fuse a multiplication and an addition, which would change the last digits.
configure() {
  runner=""
  cxxflags=""
  debug="-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-g1"
  cross="-DCMAKE_EXE_LINKER_FLAGS=-static -DCMAKE_SYSTEM_NAME"
  case $1 in
    gcc-debug) flags="$debug -DCMAKE_CXX_COMPILER=g++" ;;
    gcc-native) flags="-DCMAKE_CXX_COMPILER=g++" cxxflags=-march=native ;;
    clang-debug) flags="$debug -DCMAKE_CXX_COMPILER=clang++" ;;
    clang-release) flags="-DCMAKE_CXX_COMPILER=clang++" ;;
    clang-libc++) flags="-DCMAKE_CXX_COMPILER=clang++" cxxflags="-stdlib=libc++ -march=native" ;;
    gcc-debug-threads) flags="$debug -DCMAKE_CXX_COMPILER=g++" cxxflags=-fsanitize=thread ;;
    aarch64)
      flags="$cross=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++"
      flags="$flags -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc"
      runner=qemu-aarch64
      ;;
    windows)
      flags="$cross=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix"
      flags="$flags -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix"
      runner="env WINEDEBUG=-all LC_ALL=C.UTF-8 wine"
      ;;
    *) echo "unknown variant $1" >&2 && exit 2 ;;
  esac
}

for variant; do
  configure "$variant"
  folder="$build/portable/$variant"
  cmake -S . -B "$folder" $flags -DCMAKE_CXX_FLAGS="$cxxflags" -DFEELSIM_BUILD_TESTS=OFF \
    -DFEELSIM_PACKAGE_DIR="$packages" >/dev/null
  cmake --build "$folder" --parallel "$jobs" --target feelsim >/dev/null
  program="$folder/feelsim"
  [ "$variant" != windows ] || program="$program.exe"
  echo "$variant"
  tests/portable/compare.sh "$native" "$runner $program"
done
