# Short names for CMake and the checks. Pass options like this: make CMAKE_FLAGS=-DFEELSIM_UNITY=OFF

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
CMAKE_FLAGS ?=

CONFIGURE = cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
COMPILE = cmake --build $(BUILD) --parallel $(JOBS)
CLANG_FORMAT = find src tests \( -name '*.cpp' -o -name '*.hpp' \) -print0 | xargs -0 clang-format

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all demo test lint format bench clean

all:
	$(CONFIGURE)
	$(COMPILE) --target feelsim

demo: all
	$(BUILD)/feelsim run scenarios/latency/two-frames-late.json

test:
	$(CONFIGURE)
	$(COMPILE)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error
	@grep '^skipped: ' $(BUILD)/Testing/Temporary/LastTest.log || true

# Warnings stay errors in this build folder afterwards, so that test and lint share one compilation.
lint:
	$(CLANG_FORMAT) --dry-run --Werror
	$(CONFIGURE) -DFEELSIM_WERROR=ON
	$(COMPILE)
	.ci/tidy $(BUILD) $(JOBS)
	tests/adapters/lint.sh $(BUILD)

format:
	$(CLANG_FORMAT) -i

bench:
	$(CONFIGURE)
	$(COMPILE) --target bench

clean:
	cmake -E rm -rf $(BUILD)
