#!/bin/sh
# Lints and type-checks the adapters and the page, which clang-tidy does not reach. Usage: lint.sh BUILD
# A language whose tools are missing is named and left out.
. "$(dirname "$0")/common.sh"

lint_node() {
  use_phaser
  cp "$here/tcp-to-pipe.mjs" .
  biome ci --error-on-warnings ./*.mjs ./*.mts && tsc --noEmit
}

# The page of `play`, and its tests.
lint_page() {
  use_npm
  mkdir -p page-lint/src/web page-lint/tests
  cp -R "$source/src/web/page" page-lint/src/web
  cp -R "$source/tests/browser" "$source/tests/module" page-lint/tests
  mv biome.json page-lint
  sed 's|"include": .*|"include": ["**/*.mjs"]|; s|"dom"|"dom", "dom.iterable"|' tsconfig.json >page-lint/tsconfig.json
  cd page-lint
  biome ci --error-on-warnings src/web/page/*.mjs src/web/page/*.css tests/*/*.mjs && tsc --noEmit
}

lint_lua() {
  need luacheck lua-check
  use_lua
  # The cartridge reader alone needs Lua 5.4.
  luacheck --quiet --no-color --std min --globals love --exclude-files feelsim_cartridge.lua -- . &&
    luacheck --quiet --no-color --std lua54 feelsim_cartridge.lua
}

lint_python() {
  need flake8 flake8
  need mypy mypy
  use_python
  flake8 --max-line-length 120 ./*.py &&
    mypy --strict --no-error-summary --python-executable "$(command -v "$python")" ./*.py
}

lint_csharp() {
  need mcs mono-mcs
  # C# 6, so that old versions of Unity take it.
  mcs -langversion:6 -warn:4 -warnaserror -main:Example -out:lint.exe "$adapters"/csharp/*.cs "$here"/*.cs
}

lint_godot() {
  use_godot
  for script in ./*.gd; do
    # Godot's exit status does not always show a script's error.
    godot3-server --path . --check-only -s "$script" >log 2>&1 && ! grep -q 'SCRIPT ERROR' log || fail "$(cat log)"
  done
}

# Godot's own analyser, with its warnings as errors. The test project's players are checked whenever they are run.
lint_godot4() {
  use_godot4
  mkdir stage
  cp "$adapters"/godot4/*.gd stage
  printf 'config_version=5\n[debug]\n' >stage/project.godot
  for warning in untyped_declaration unused_variable unused_parameter shadowed_variable unreachable_code \
    narrowing_conversion standalone_expression; do
    echo "gdscript/warnings/$warning=2" >>stage/project.godot
  done
  for script in "$adapters"/godot4/*.gd; do
    "$GODOT" --headless --path stage --check-only --script "${script##*/}" >log 2>&1 || fail "$(cat log)"
  done
}

for language in node page lua python csharp godot godot4; do
  ("lint_$language") || [ $? -eq 77 ]
done
