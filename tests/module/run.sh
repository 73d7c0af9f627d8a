#!/bin/sh
# Compares the committed WebAssembly module with the program. It needs only Node 18 or later. Usage: run.sh BUILD
set -eu
folder=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)

if ! command -v node >/dev/null; then
  echo "skipped: there is no node command; install nodejs"
  exit 77
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export FEELSIM_SOURCE="${folder%/tests/module}" PATH="$build:$PATH"
if ! node "$folder/module_test.mjs"; then
  echo "If the sources were meant to change what the page does, run \`make web\` and commit src/web/module."
  exit 1
fi
