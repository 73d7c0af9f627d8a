#!/bin/sh
# Scenarios in a Godot game's own level. Usage: godot4-scene.sh BUILD
. "$(dirname "$0")/common.sh"
use_godot4
cp -R "$here/godot4-play" game

# scene MEMBERS FRAMES
scene() {
  echo "{\"scene\": {\"path\": \"res://level.tscn\"$1}, \"frames\": [$2]}" >scene.json
}

# The hero's front starts at x = 45 and moves 2 px on each frame from 10. It is past 96, the coin's edge, on frame 35.
run='{"repeat": 10}, {"keys": ["right"], "repeat": 400}'
scene ', "goal": "Coin"' "$run"
expect 0 sweep scene.json --godot game --columns goalAt,hazards --format csv
prints goalAt,hazards 35,1
# The game hears of that two ticks later. The net's edge, 196, is passed on frame 85.
scene ', "goal": {"node": "Score", "property": "coins", "atLeast": 1}, "hazard": ["Net", "Exit"]' "$run"
expect 0 explain scene.json --godot game
has out 'the player reached the goal on frame 37'
has out 'the player met a hazard on frame 85 at (192, 149.9)'
expect 0 plot scene.json --godot game -o scene.svg
has scene.svg 'goal reached'

# The jump rises (300 + 280 + ... + 20) / 60 = 40 from a floor at y = 150, and half that speed rises 10.67.
scene '' '{"repeat": 3}, {"jump": true}, {"repeat": 5}, {"jump": true}, {"repeat": 20}'
expect 0 sweep scene.json --godot game --vary game.jump_speed=300,150,300 --columns jumps,eaten,lastJumpHeight --format csv
awk -F, 'NR > 1 { printf "%s %s %.0f\n", $2, $3, $4 }' out >rounded && mv rounded out
prints '1 1 40' '1 1 11' '1 1 40'

# The net stuns for 90 ticks from frame 87, so 57 are left before frame 120, and none on frame 176.
scene '' '{"repeat": 10}, {"keys": ["right"], "repeat": 110}, {"jump": true}, {"repeat": 90}'
expect 0 explain scene.json --godot game --format json -o scenarios
has out '"blockedBy":[{"node":"Hero","property":"stun","value":57,"firesWith":0}],"firesEarlier":null,"firesLater":56'
! grep -q '"property":"stun"' scenarios/scene-jump-120.json || fail "the test sets the stun, and leaves out its cause"
expect 1 check --update --godot game
sed -i 's/hero.stun = 90/hero.stun = 5/' game/level.gd
expect 0 check --update --godot game

scene ', "goal": "Exti"' '{"repeat": 2}'
expect 2 run scene.json --godot game
has err "scene.goal: there is no node 'Exti'; there are Exit"
scene '' '{}, {"keys": ["dash"]}'
expect 2 run scene.json --godot game
has err "no input action 'dash'; it has jump, left, right"
sed -i 's/level.tscn/levle.tscn/' scene.json
expect 2 run scene.json --godot game
has err 'there is no scene res://levle.tscn; the project has res://level.tscn'
expect 2 run scene.json
has err 'a scene is played by the game itself'
