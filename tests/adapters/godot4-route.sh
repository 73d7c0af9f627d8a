#!/bin/sh
# From a bare Godot 4 project to routes that finish its levels, and mend themselves. Usage: godot4-route.sh BUILD
. "$(dirname "$0")/common.sh"
use_godot4
cp -R "$here/godot4-route" game
cp "$here/godot4-level/hero.gd" game
cp game/fork.tscn game/fork_base.tscn

# No name in the vault says what a thing does, and one misleads.
expect 0 init --godot game feel
has out 'no room base.tscn: it is a template'
has out 'no room fork_base.tscn: it is a template'
has out 'goals: Arch'
has out 'hazards: Daisy'
has out 'other areas: Traps/Trampoline and Pebble'
has feel/rooms/vault.json '"goal": {"scene":"res://next.tscn"}'

# The map's corner is at (0, -128). A script has put the start at 100, and the rim is four lines and no block.
map=feel/levels/shapes.tmj
has $map '"width":32.0,"x":0.0,"y":0.0'
has $map '"width":24.0,"x":64.0,"y":0.0'
has $map '"width":16.0,"x":128.0,"y":0.0'
has $map '"width":200.0,"x":0.0,"y":64.0'
has $map '"width":200.0,"x":0.0,"y":96.0'
has $map '"point":true,"visible":true,"x":100.0,"y":128.0'
! grep -q '"width":40.0' $map || fail "a body that is disabled is in the map"

# A jump is 56 high, and the far door is on a shelf of 80. The near door must not hide that.
expect 1 solve feel/rooms/fork-FarDoor.json --godot game --effort quick --plot miss.svg
grep -q 'cannot get from Yard to Shelf: the nearest try is 2[34]\(\.[0-9]\)\? px too low' out || fail "another miss:" "$(cat out)"
has miss.svg '>Shelf<'
rm feel/rooms/fork*

expect 0 check feel/rooms --godot game --update
has out 'created feel/routes/vault.json'
has out 'feel/rooms/shapes.json:5:5: scene.goal: the level'"'"'s end is not known'
has out '1 passed, 0 failed, 1 skipped'
has feel/routes/vault.json '"takes":"Pebble"'
has feel/routes/vault.json '"on":"Ferry"'
! grep -q -e again -e east -e west feel/routes/vault.json || fail "the route reloads, or has two names for one button"
expect 0 check feel/rooms/vault.json --godot game
prints '1 passed, 0 failed'
expect 0 sweep feel/routes/vault.json --godot game --where 'goalAt>0' --columns hazards --format csv
prints hazards 0

# A slower run makes the route stale. It is repaired, and rewritten only by --update.
cp feel/routes/vault.json old.json
sed -i 's/140 \* Input/115 * Input/' game/hero.gd
expect 0 check feel/rooms/vault.json --godot game
has out 'it was repaired'
cmp -s old.json feel/routes/vault.json || fail "check rewrote the route"
