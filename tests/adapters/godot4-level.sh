#!/bin/sh
# From a bare Godot 4 project to a route that the engine finishes. Usage: godot4-level.sh BUILD
. "$(dirname "$0")/common.sh"
use_godot4
cp -R "$here/godot4-level" game

# The manual's walk-through, to the letter.
cp -R game followed
sed -n '/^## Put my Godot/,/^## I changed/s/^feelsim //p' "$source/docs/walkthroughs.md" >steps
[ "$(wc -l <steps)" -eq 6 ] || fail "the walk-through has other steps:" "$(cat steps)"
(cd followed && while read -r step; do eval "expect 0 $step" </dev/null; done <../steps && prints '1 passed, 0 failed')

# A jump is (341.67 + 323.33 + ... + 11.67) / 60 high, and the level has two steps of 48.
expect 0 init --godot game feel
has out 'This is a twin: it stays within 0.'
has out 'which is 56 high'
has out 'goals: Exit (by its name'
for value in '"width":10,"height":14,"gravity":1100,"jumpSpeed":360' '"releaseCut":0.5' '"maxFallSpeed":500' \
  '"runSpeed":140,"runAcceleration":900'; do
  has feel/twin.config.json "$value"
done

# Without its scene, the room is solved by the twin.
sed '/"scene": {/,/^  },/d' feel/rooms/cliff.json >feel/rooms/twin.json
expect 0 solve feel/rooms/twin.json --godot game -o route.json
has out 'confirmed on a copy of the geometry: the game finishes the route, and stays with the twin all the way'
has route.json '"width":48,"height":4,"type":"oneWay"'
expect 0 run route.json --godot game
has out '=goal('

# The game's jump is lowered to 44: the old twin's route is refuted, and the pins of its heights fail.
sed -i 's/jump_speed := 360/jump_speed := 320/' game/hero.gd
expect 1 check feel/rooms/twin.json --godot game
has out 'not confirmed: the game misses the goal; it parts from the twin on frame'
expect 0 run route.json --godot game
! grep -q =goal out || fail "the lower jump reached the goal"
expect 1 check feel/scenarios --golden feel/golden --godot game
has out '4 passed, 3 failed'

# A second init measures again and moves the shelf, and keeps what the user wrote.
sed -i 's/"title": "cliff.tscn"/"title": "The cliff"/' feel/rooms/cliff.json
sed -i 's/Vector2(248, -46)/Vector2(240, -46)/' game/cliff.tscn
cp feel/levels/cliff.tmj old.tmj
expect 2 solve feel/rooms/twin.json --godot game
has err 'feel/levels/cliff.tmj: its scene has changed'
expect 0 init --godot game feel
[ "$(grep -c 'it fails on the game as it is now' out)" = 3 ] || fail "init did not name the three that fail:" "$(cat out)"
! grep -q 'No findings' feel/twin.svg || fail "init searched for no faults, and must not say that there are none"
has feel/twin.config.json '"jumpSpeed":320'
has feel/rooms/cliff.json 'The cliff'
! cmp -s old.tmj feel/levels/cliff.tmj || fail "the level was not read again"
expect 1 solve feel/rooms/cliff.json
has out noRoute

# A heavier fall changes no height, and is caught all the same.
sed -i 's/1100 \* delta/(1100 if velocity.y < 0 else 2500) * delta/' followed/hero.gd
expect 1 check followed/feel/scenarios --golden followed/feel/golden --godot followed
has out 'expected airTime'

# A folder that release 2's init wrote still passes in the engine, and its map still counts as up to date.
cp -R "$source/tests/frozen/release-2/godot" stored
expect 0 check stored/feel/scenarios --golden stored/feel/golden --godot stored/game
has out '7 passed, 0 failed'
expect 0 check stored/feel/rooms --godot stored/game
has out '1 passed, 0 failed'
expect 0 run "$source/tests/frozen/release-2/scenarios/routes/cliff-route.json" --godot stored/game
has out '=goal('

# Init tells the files that release 2 wrote from those that the user changed: it refreshes the first, and keeps the rest.
sed -i 's/"title": "cliff.tscn"/"title": "The cliff"/' stored/feel/rooms/cliff.json
sed -i 's/jump_speed := 360/jump_speed := 380/' stored/game/hero.gd
expect 0 init --godot stored/game stored/feel
has stored/feel/twin.config.json '"jumpSpeed":380'
has stored/feel/rooms/cliff.json 'The cliff'
