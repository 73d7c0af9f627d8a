#!/bin/sh
# --godot with the real Godot 4, on a project of four players. Usage: godot4.sh BUILD
. "$(dirname "$0")/common.sh"
use_godot4
cp -R "$here/godot4" game

audit() {
  wanted_status=$1
  shift
  expect "$wanted_status" audit --effort quick --godot game "$@"
}

# windows BUFFER COYOTE, in ticks.
windows() {
  has out "\"fps\":50,\"bufferFrames\":{\"min\":$1,\"max\":$1},\"coyoteFrames\":{\"min\":$2,\"max\":$2},\"latencyFrames\":0"
}

# A limit on the size of files stands for a full disk.
head -c 1000000 /dev/zero >game/large.bin
(trap '' XFSZ && ulimit -f 1000 && audit 2)
has err 'the project cannot be copied into the cache'
has err 'move the cache with XDG_CACHE_HOME'
rm game/large.bin

audit 2
has err 'several players jump; choose cube.tscn, level.tscn:Hero, plain.tscn or rigid.tscn with --player'

# At 50 ticks a second, the plain player's 0.13 s and 0.09 s are windows of 6 and 4 ticks.
echo '{"buffer": "6f", "coyote": "4f"}' >plain.config.json
expect 0 diff plain.config.json --effort quick --godot game --player plain.tscn
expect 1 diff plain.config.json --set coyote=5f --godot game --player plain.tscn
has out 'the game did nothing, and the rules jumped'

mkdir -p suite/scenarios
echo '{"fps": 50, "timeline": {"grounded": "#########", "jump": "#########"}, "show": ["path"]}' >suite/scenarios/hop.json
expect 0 check suite/scenarios --golden suite/golden --update --godot game --player plain.tscn
expect 1 cover suite/scenarios --golden suite/golden --godot game --player plain.tscn
has out '490 caught, 510 caught'
has out '0.0882 missed, 0.0918 missed'

# Each height is the sum of a tick's moves: 0.02 * (400 + 380 + ... + 20), and 0.02 * (5 + 4.8 + ... + 0.2).
audit 0 --format json --player level.tscn
has err 'the player is level.tscn:Hero, and jumps with "hop"'
has err 'tried without Menu'
windows 5 5
has out '"jump":"standing","height":84'
audit 0 --format json --player cube.tscn
windows 0 0
has out '"jump":"standing","height":1.3'
has out '"airJumps":1'
audit 0 --format json --player rigid.tscn
windows 0 0

# With one player left, nothing needs naming. 0.13 s is 6 ticks, 0.09 s is 4, and 0.02 * (500 + ... + 25) is 105.
rm game/cube.* game/rigid.* game/level.tscn
audit 0 --format json
has err 'at 50 ticks a second; the player is plain.tscn'
windows 6 4
has out '"findings":[],'
has out '"notes":[],'
has out '"jump":"buffered","height":105'

audit 1 --set game.cuts_only_on_release=true
has out 'A buffered tap rises 105'
audit 1 --set game.reads_in_process=true
has out 'presses on the ground give no jump'

# The input map's actions are pressed, but for one that shares the jump's key. This one gives the jump back each time.
cp -R game roller
action() { printf '%s={"deadzone": 0.5, "events": [Object(InputEventKey,"physical_keycode":%s)]}\n' "$@"; }
{ echo '[input]' && action Roll 82 && action confirm 32; } >>roller/project.godot
cat >>roller/plain.gd <<'END'


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("Roll"):
		_since_ground = 0.0
END
expect 1 audit --effort quick --fps 50 --format json --godot roller
has out '"name":"extra-jump-action-roll"'
has out '"keys":["left","right","roll"]'

# A finding becomes a test that fails until the game is mended.
sed -i 's/keeps_coyote := false/keeps_coyote := true/' game/plain.gd
audit 1 -o scenarios
has out 'so that jump does not spend it'
expect 1 check --update --godot game
cp "$here/godot4/plain.gd" game
expect 0 check --update --godot game
expect 0 check --godot game

echo '{"fps": 50, "frames": [{"grounded": true, "jump": true}, {"grounded": true, "keys": ["jump"], "repeat": 60}]}' >hop.json
expect 0 sweep hop.json --godot game --vary game.jump_speed=250,500 --columns apex
has out 27.5
has out 105
expect 2 run hop.json --godot game --set game.jumpSpeed=1
has err 'game.jumpSpeed: the player has no exported variable of that name; it exports buffer, coyote, jump_speed'
expect 2 run hop.json --godot game --action jump
has err "the project has no input action 'jump'; it has hop"

[ "$(ls -A game | xargs)" = 'machine.gd menu.gd plain.gd plain.tscn project.godot saves.gd' ] ||
  fail "the project's folder was changed:" "$(ls -A game)"
[ -z "$(find "$XDG_DATA_HOME" -name progress.save)" ] || fail "the game wrote to the user's saves"
[ -n "$(find "$XDG_CACHE_HOME" -name progress.save)" ] || fail "the game wrote no save at all"

sed -i 's/velocity.y = -jump_speed/pass/' game/plain.gd
audit 2
has err 'no player jumped: tried plain.tscn'
audit 2 --player plain.tscn --action hop
has err 'if the player waits for another scene to start it'
sed -i 's/^var _seen := false/var _seen := flase/' game/plain.gd
audit 2
has err 'res://plain.gd:15: '
GODOT=$work/absent audit 2
has err 'install Godot 4, or set GODOT'
