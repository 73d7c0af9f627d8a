#!/bin/sh
# The installed program, the tarball and the .deb each work outside the checkout. Usage: check.sh BUILD CMAKE CPACK
set -eu
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$2" --install "$build" --prefix "$work/installed" >/dev/null
"$3" --config "$build/CPackConfig.cmake" -B "$work/packages" >/dev/null
mkdir "$work/tarball"
tar -xzf "$work"/packages/*.tar.gz -C "$work/tarball" --strip-components 1
prefixes="installed tarball"
if command -v dpkg >/dev/null; then
  dpkg -x "$work"/packages/*.deb "$work/deb"
  prefixes="$prefixes deb/usr"
fi

for prefix in $prefixes; do
  feelsim="$work/$prefix/bin/feelsim"
  cd "$(mktemp -d "$work/game.XXXXXX")"
  "$feelsim" init >/dev/null
  "$feelsim" check
  "$feelsim" play -o page.html
  grep -q '<script id="module"' page.html
  cd "$work/$prefix/share/doc/feelsim"
  "$feelsim" check
  test -f "$work/$prefix/share/bash-completion/completions/feelsim"
  test -f "$work/$prefix/include/feelsim/core/jump.hpp"
done
