# Short names for CMake and the checks. Pass options like this: make CMAKE_FLAGS=-DFEELSIM_UNITY=OFF

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
CMAKE_FLAGS ?=
PREFIX ?= /usr/local
VARIANTS ?= gcc-debug gcc-native clang-debug clang-release clang-libc++ aarch64 windows
FUZZ_SECONDS ?= 180

CONFIGURE = cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
WITH_TESTS = -DFEELSIM_BUILD_TESTS=ON
# A new build folder leaves the tests out until they are asked for, so that the program needs no Catch2.
WITHOUT_NEW_TESTS = $(if $(wildcard $(BUILD)/CMakeCache.txt),,-DFEELSIM_BUILD_TESTS=OFF)
COMPILE = cmake --build $(BUILD) --parallel $(JOBS)
CLANG_FORMAT = find src tests \( -name '*.cpp' -o -name '*.hpp' \) -print0 | xargs -0 clang-format
CLANG_DEBUG = -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug -DFEELSIM_PACKAGE_DIR=$(abspath $(BUILD))/packages
SANITIZERS = -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all demo test lint format web bench install package fresh-module portable sanitize fuzz clean

all:
	$(CONFIGURE) $(WITHOUT_NEW_TESTS)
	$(COMPILE) --target feelsim

demo: all
	$(BUILD)/feelsim run scenarios/latency/two-frames-late.json

test:
	$(CONFIGURE) $(WITH_TESTS)
	$(COMPILE)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error
	@grep '^skipped: ' $(BUILD)/Testing/Temporary/LastTest.log || true
	@cmake -P src/web/module/check_fresh.cmake

# Warnings stay errors in this build folder afterwards, so that test and lint share one compilation.
lint:
	$(CLANG_FORMAT) --dry-run --Werror
	$(CONFIGURE) $(WITH_TESTS) -DFEELSIM_WERROR=ON
	$(COMPILE)
	.ci/tidy $(BUILD) $(JOBS)
	tests/adapters/lint.sh $(BUILD)

format:
	$(CLANG_FORMAT) -i

# Rebuilds the committed WebAssembly module of `play`.
web:
	$(CONFIGURE) $(WITHOUT_NEW_TESTS)
	src/web/module/with_emscripten.sh $(BUILD) $(MAKE) -j$(JOBS) -f src/web/module/module.mk BUILD=$(BUILD)

bench:
	$(CONFIGURE) $(WITH_TESTS)
	$(COMPILE) --target bench

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

package: fresh-module all
	cpack --config $(BUILD)/CPackConfig.cmake

fresh-module:
	cmake -DMUST_BE_FRESH=ON -P src/web/module/check_fresh.cmake

portable: all
	tests/portable/check.sh $(BUILD) $(JOBS) $(VARIANTS)

# The tests under the address and undefined-behaviour sanitizers, then threaded sweeps under the thread sanitizer.
sanitize: all
	cmake -S . -B $(BUILD)/sanitize $(CLANG_DEBUG) -DCMAKE_CXX_FLAGS_DEBUG="$(SANITIZERS)"
	cmake --build $(BUILD)/sanitize --parallel $(JOBS) --target feelsim_tests feelsim_fuzz_replay
	ctest --test-dir $(BUILD)/sanitize --parallel $(JOBS) --output-on-failure --no-tests=error -L own
	tests/portable/compare.sh $(BUILD)/feelsim $(BUILD)/sanitize/feelsim
	tests/portable/check.sh $(BUILD) $(JOBS) gcc-debug-threads

fuzz:
	cmake -S . -B $(BUILD)/fuzz $(CLANG_DEBUG) -DFEELSIM_FUZZ=ON \
	  -DCMAKE_CXX_FLAGS_DEBUG="-O1 $(SANITIZERS) -fsanitize=fuzzer-no-link"
	cmake --build $(BUILD)/fuzz --parallel $(JOBS) --target fuzzers
	tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS)

clean:
	cmake -E rm -rf $(BUILD)
