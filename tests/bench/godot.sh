#!/bin/sh
# Times a replay against the bare engine, a lost press in ten minutes of play, and routes. Usage: godot.sh BUILD
. "$(dirname "$0")/../adapters/common.sh"
. "$here/timing.sh"
use_godot4
cp -R "$here/../adapters/godot4-play" game

# A level of some size: 200 guards pace beside the hero.
cat >>game/level.gd <<'END'


func _enter_tree() -> void:
	for i: int in 200:
		var guard: Node = preload("res://guard.gd").new()
		guard.position = Vector2(1000 + 40 * i, 0)
		add_child(guard)
END
printf 'extends Node2D\nvar t := 0.0\nfunc _physics_process(delta):\n\tt += delta\n\tposition.y = sin(t)\n' >game/guard.gd

hops=$(for _ in $(seq 598); do printf '{"jump": true}, {"repeat": 59}, '; done)
echo "{\"scene\": {\"path\": \"res://level.tscn\"}, \"frames\": [{}, $hops
  {\"keys\": [\"right\"], \"repeat\": 100}, {\"jump\": true}, {\"repeat\": 18}]}" >long.json
# The bare engine gets no input, so the replay that is held against it gets none either.
echo '{"scene": {"path": "res://level.tscn"}, "frames": [{"repeat": 36000}]}' >idle.json
echo '{"scene": {"path": "res://level.tscn"}, "frames": [{"repeat": 2}]}' >short.json
expect 0 run short.json --godot game
"$GODOT" --headless --path game --import >out 2>&1
bare() { best "$GODOT" --headless --path game --fixed-fps 60 --quit-after "$1" res://level.tscn; }

# The time to start is taken from both.
awk -v bare="$(bare 36000)" -v bare0="$(bare 2)" -v replay="$(best feelsim run idle.json --godot game)" \
  -v replay0="$(best feelsim run short.json --godot game)" 'BEGIN {
  printf "bare engine: %.0f ticks a second\n", 36000 / (bare - bare0)
  printf "replay: %.2f of that rate (target 0.7)\n", (bare - bare0) / (replay - replay0) }'
echo "one press explained and cut: $(seconds feelsim explain long.json --godot game -o tests) s (target 180)"
tail -n 2 err | head -n 1

# A search, a kept route and a repair, each for the whole command.
cp -R "$here/../adapters/godot4-route" routes
cp "$here/../adapters/godot4-level/hero.gd" routes
echo '{"scene": {"path": "res://vault.tscn", "goal": {"scene": "res://next.tscn"}, "route": "route.json"}}' >room.json
expect 0 check room.json --godot routes --update
replay=$(best feelsim sweep route.json --godot routes)
inReplays() { awk -v what="$1" -v time="$2" -v replay="$replay" 'BEGIN { printf "%s: %.1f s, %.1f replays\n", what, time, time / replay }'; }
inReplays "a kept route" "$(best feelsim check room.json --godot routes)"
sed -i 's/140 \* Input/115 * Input/' routes/hero.gd
feelsim sweep route.json --godot routes >out 2>err
inReplays "a repair (target 30 replays)" "$(seconds feelsim check room.json --godot routes)"
rm route.json
inReplays "a search (target 30 s)" "$(seconds feelsim check room.json --godot routes)"
