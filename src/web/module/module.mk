# Builds the WebAssembly module that is committed beside this file. `make web` runs it from the top folder.

OUT := $(BUILD)/web
HERE := src/web/module
# src/cmake/WebModule.cmake writes this file, which sets LIBRARY_INCLUDES.
include $(OUT)/includes.mk

# A fused multiply-add would round differently from the native program.
# Exceptions keep their legacy form. The current one (exnref) needs Chrome 137, Firefox 131 or Safari 18.4, while the
# page promises to run in browsers from 2023, and Node 18 and 20, which run the tests, cannot load it at all.
FLAGS := -std=c++20 -Os -DNDEBUG -fwasm-exceptions -ffp-contract=off -Isrc -I. $(LIBRARY_INCLUDES)
# Above -O1 the link runs wasm-opt, and conda-forge's is too old for this compiler.
LINK := -O1 -g0 -Wl,--strip-all -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB \
  -sEXPORTED_FUNCTIONS=_request,_answer

UNITS := world script format json explain session
# A change to any file named here, or to a header that it includes, makes the module stale, so the unused are left out.
world := $(filter-out %/text_table.cpp, $(wildcard src/feelsim/world/*.cpp src/feelsim/base/*.cpp))
script := $(filter-out %/observed.cpp %/scene_events.cpp, $(wildcard src/feelsim/script/*.cpp src/feelsim/script/*/*.cpp))
json := src/feelsim/format/json/json_parser.cpp
format := $(filter-out $(json) %/schema_writer.cpp %/grid_reader.cpp %/drafts.cpp, \
  $(wildcard $(patsubst %,src/feelsim/format/%/*.cpp,file json level scenario settings)))
explain := $(wildcard src/feelsim/analysis/explain/*.cpp)
session := $(wildcard src/web/session/*.cpp) $(HERE)/exports.cpp
OBJECTS := $(UNITS:%=$(OUT)/%.o)

.PHONY: module always

module: $(OBJECTS)
	em++ $(LINK) $(OBJECTS) -o $(OUT)/feelsim.wasm
	gzip -9n <$(OUT)/feelsim.wasm | base64 | tr -d '\n' | fold -w 120 >$(HERE)/feelsim.wasm.gz.base64
	cmake -E sha256sum $(HERE)/module.mk $(HERE)/feelsim.wasm.gz.base64 \
	  $$(cat $(OBJECTS:.o=.d) | tr ' ' '\n' | sed -n 's|^\(\./\)\{0,1\}\(src/.*pp\)$$|\2|p' | LC_ALL=C sort -u) >$(HERE)/sources.sha256

$(OBJECTS:.o=.cpp): $(OUT)/%.cpp: always
	@printf '#include "%s"\n' $(sort $($*)) >$@.new
	@cmake -E copy_if_different $@.new $@

$(OBJECTS): $(OUT)/%.o: $(OUT)/%.cpp $(HERE)/module.mk $(OUT)/includes.mk
	em++ $(FLAGS) -MMD -MP -c $< -o $@

-include $(wildcard $(OUT)/*.d)
