#!/bin/sh
# A module that is older than its sources is a warning in `make test`, and an error in `make package`.
# The real Makefile runs on a tiny project, so that nothing is compiled. Usage: stale.sh SOURCE
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/src/web/module"
cp "$1/Makefile" "$work"
cp "$1/src/web/module/check_fresh.cmake" "$work/src/web/module"
cd "$work"
cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.25)
project(tiny NONE)
add_custom_target(feelsim)
enable_testing()
add_test(NAME passes COMMAND true)
install(FILES rule.hpp DESTINATION include)
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
include(CPack)
CMAKE
# Otherwise the variables of an outer make, such as BUILD, would reach this one.
unset MAKEFLAGS BUILD CMAKE_FLAGS

fail() {
  printf '%s\n' "$1" "$(cat log)"
  exit 1
}

echo '// A rule.' >rule.hpp
cmake -E sha256sum rule.hpp >src/web/module/sources.sha256
# Under another make, this one would end by naming its folder.
unset MAKELEVEL MAKEFLAGS
make test package >log 2>&1 || fail "a fresh module was refused:"
! grep -q 'make web' log || fail "a fresh module was called stale:"
rm build/*.tar.gz

echo '// A changed comment.' >>rule.hpp
make test >log 2>&1 || fail "a stale module failed make test:"
tail -n 3 log | grep -q '^warning: ' || fail "make test did not end with a warning:"
! make package >log 2>&1 || fail "a stale module was packaged:"
grep -q rule.hpp log || fail "make package did not name the changed file:"
[ -z "$(find build -maxdepth 1 -name '*.tar.gz')" ] || fail "make package failed, but left a package:"
