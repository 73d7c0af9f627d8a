#!/bin/sh
# Checks `feelsim schema` with an independent validator, the `jsonschema` command of python3-jsonschema.
# Usage: validate.sh FEELSIM SCENARIO_FOLDER. Exits with 77, which CTest reports as skipped, if there is no validator.
set -eu
feelsim=$1
scenarios=$2

if ! jsonschema --version >/dev/null 2>&1; then
  echo "skipped: there is no jsonschema command; install python3-jsonschema"
  exit 77
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$feelsim" schema >"$work/schema.json"

fail() {
  echo "$1"
  exit 1
}

# Each line of standard input becomes a file in the folder $1.
split_lines() {
  mkdir "$work/$1"
  count=0
  while IFS= read -r line; do
    count=$((count + 1))
    printf '%s\n' "$line" >"$work/$1/$count.json"
  done
}

split_lines good <<'END'
[{"t": 0, "grounded": 1, "wall": "left", "keys": ["Left"], "press": ["a", "a"], "repeat": 2}]
{"$schema": "feelsim.schema.json", "version": 1, "label": "a", "timeline": {"jump": "#_|0 1"}}
{"frames": [{}], "config": {"jumpBufferSeconds": 2, "coyote": "0.1s", "latency": "2f", "airJumps": "unlimited"}}
{"frames": "../run.csv", "fps": 60, "world": {"file": "../map.tmx", "solid": ["Ground"], "goal": [], "start": [0.5, 1]}}
END
printf 'keys\nright\n' >"$work/run.csv"
echo '<map width="1" height="1" tilewidth="8" tileheight="8"><layer name="Ground" width="1" height="1">
<data encoding="csv">1</data></layer></map>' >"$work/map.tmx"

# These have no frames for `run` to play.
split_lines rooms <<'END'
{"world": {}}
{"world": {"file": "game.ldtk", "level": "Cave", "start": "Player", "tileSize": 16}}
{"world": {"file": "a.tmx", "edges": "walls", "goal": [2.5, 1], "hazard": "tile:26", "solids": []}}
{"world": {"file": "a.tmx", "goal": ["Exit", 3, "edge:top", [2.5, 1]]}}
{"world": {"tiles": ["P"], "edges": "open", "goal": "edge:right"}}
{"world": {"goal": [4, 0.5]}}
END

split_lines bad <<'END'
{}
[]
[{"grouned": true}]
[{"jump": "yes"}]
[{"repeat": 0}]
[{"keys": ["a*b"]}]
{"timeline": {"jump": "..x"}}
{"frames": [{}], "timeline": {"jump": "#"}}
{"frames": [{}], "fps": 0}
{"world": {"file": "map.tmx", "tiles": ["P"]}}
{"world": {"solid": "Ground"}}
{"world": {"goal": "Flag"}}
{"world": {"tiles": ["P"], "edges": "closed"}}
{"world": {}, "config": {"world": {"edges": "walls"}}}
{"world": {"file": "map.tmx", "start": [1, 2, 3]}}
{"frames": [{}], "show": ["kind"]}
{"frames": [{}], "runs": [{}]}
{"frames": [{}], "expect": {"jumsp": 1}}
{"frames": [{}], "expect": {"jumps": [1, 2, 3]}}
{"frames": [{}], "config": {"bufer": 0}}
{"frames": [{}], "config": {"buffer": 120}}
{"frames": [{}], "config": {"buffer": "1.5f"}}
{"frames": [{}], "config": {"latency": 121}}
{"frames": [{}], "config": {"queue": {"order": "lifo"}}}
END

# The validator is slow to start, so it gets all files at once and names those that it refuses.
find "$scenarios" "$work/good" -name '*.json' ! -name '*.config.json' ! -name '*.grid.json' | sort >"$work/valid.txt"
[ "$(wc -l <"$work/valid.txt")" -gt 3 ] || fail "there are no scenarios in $scenarios"
set --
while IFS= read -r file; do
  case $file in "$scenarios"/rooms/*) command=solve ;; *) command=run ;; esac
  "$feelsim" "$command" "$file" >/dev/null || fail "feelsim refuses $file"
  set -- "$@" --instance "$file"
done <"$work/valid.txt"
for file in "$work"/rooms/*.json; do set -- "$@" --instance "$file"; done
jsonschema --error-format '{file_name}: {error.message}
' "$@" "$work/schema.json" || fail "the schema refuses a good scenario"

"$feelsim" schema --for config >"$work/settings.json"
echo '{"buffer": 0.1, "world": {"hazard": ["Mine"], "goal": "edge:top", "tileSize": 16, "edges": "walls"}}' >"$work/a.json"
jsonschema --instance "$work/a.json" "$work/settings.json" || fail "the schema refuses a world in a settings file"
echo '{"world": {"file": "map.tmx"}}' >"$work/a.json"
if jsonschema --instance "$work/a.json" "$work/settings.json" >/dev/null 2>&1; then
  fail "the schema accepts a level file in a settings file"
fi

set --
for file in "$work"/bad/*.json; do set -- "$@" --instance "$file"; done
jsonschema --error-format 'refused {file_name}
' "$@" "$work/schema.json" >"$work/refused.txt" 2>&1 || true
for file in "$work"/bad/*.json; do
  grep -qxF "refused $file" "$work/refused.txt" || fail "the schema accepts $(cat "$file")"
  if "$feelsim" run "$file" >/dev/null 2>&1; then fail "feelsim accepts $(cat "$file")"; fi
done
