#!/bin/sh
# Tests the page of `play` in Chromium, or runs another script of this folder. Usage: run.sh BUILD [SCRIPT]
set -eu
folder=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)

skip() {
  echo "skipped: $1"
  exit 77
}

command -v node >/dev/null || skip "there is no node command; install nodejs"
CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || skip "there is no chromium command; install chromium, or set CHROMIUM"
[ -d "$build/npm/node_modules/playwright-core" ] || skip "no Playwright; run tests/adapters/npm/install.sh"

work=$(mktemp -d "$build/browser-XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$folder"/*.mjs .
ln -s "$build/npm/node_modules" .
export CHROMIUM FEELSIM_SOURCE="${folder%/tests/browser}" PATH="$build:$PATH"
for script in ${2:-*_test.mjs}; do
  node "$script"
done
