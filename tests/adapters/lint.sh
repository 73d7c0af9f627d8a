#!/bin/sh
# Lints and type-checks the adapters that clang-tidy does not reach. Usage: lint.sh BUILD
# A language whose tools are missing is named and left out.
. "$(dirname "$0")/common.sh"

lint_node() {
  use_npm
  biome ci --error-on-warnings ./*.mjs ./*.mts && tsc --noEmit
}

lint_csharp() {
  need mcs mono-mcs
  # C# 6, so that old versions of Unity take it.
  mcs -langversion:6 -warn:4 -warnaserror -main:Example -out:lint.exe "$adapters"/csharp/*.cs "$here/Probe.cs"
}

lint_godot() {
  use_godot
  for script in ./*.gd; do
    # Godot's exit status does not always show a script's error.
    godot3-server --path . --check-only -s "$script" >log 2>&1 && ! grep -q 'SCRIPT ERROR' log || fail "$(cat log)"
  done
}

for language in node csharp godot; do
  ("lint_$language") || [ $? -eq 77 ]
done
