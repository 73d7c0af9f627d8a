#!/bin/sh
# Runs a command with Emscripten on the PATH. Usage: with_emscripten.sh BUILD COMMAND...
# Unless the PATH has the right version already, conda-forge's build is installed under BUILD, once.
set -eu
version=4.0.9
toolchain=$(cd "$1" && pwd)/emscripten-$version
shift

has_version() {
  em++ --version 2>/dev/null | grep -qwF "$version"
}

has_version || PATH=$toolchain/bin:$PATH
if ! has_version; then
  if ! command -v micromamba >/dev/null; then
    echo "The module needs Emscripten $version, and micromamba, which would install it, is not on the PATH." >&2
    echo "Install micromamba, or put em++ $version on the PATH." >&2
    exit 2
  fi
  echo "Installing Emscripten $version (2 GB) in $toolchain"
  # An interrupted installation may have left part of the folder behind.
  rm -rf "$toolchain"
  micromamba create --yes --quiet --prefix "$toolchain" --override-channels --channel conda-forge "emscripten=$version"
  # The shell may remember another version's em++, and the first run writes Emscripten's own configuration.
  hash -r
  em++ --version
fi
exec "$@"
