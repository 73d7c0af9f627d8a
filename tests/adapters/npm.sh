#!/bin/sh
# The Node adapter with Matter.js, and from TypeScript. Usage: npm.sh BUILD
. "$(dirname "$0")/common.sh"
use_npm

check_early_press --driver 'node matter-example.mjs'
check_windows --driver 'node matter-example.mjs'
# The speed starts at 8 a step, and each step first takes 1% and then 1000 / 60^2 from it: 25 steps add up to this.
check_height 60 standing 92.5
check_new_floor 'node matter-example.mjs'

# The floor stays, but the body has left it, so the second press is lost.
echo '{"timeline": {"grounded": "######", "jump": ".#..#."}}' >twice.json
expect 0 run twice.json --driver 'node matter-example.mjs'
prints '0 1*^ 2 3 4* 5'

tsc --noCheck
check_probe --driver 'node compiled/probe.mjs'
check_motion 'node compiled/motion.mjs'

# The player's front starts at x = 48 and moves 2 px on each frame from 10, so it is past the net's edge, 196, on frame
# 83 or 84. It is then stunned for 40 frames.
echo '{"scene": {"path": "yard", "goal": "Exit"}, "frames": [{"repeat": 10}, {"keys": ["right"], "repeat": 90},
  {"keys": ["right", "jump"]}, {"keys": ["right"], "repeat": 150}]}' >yard.json
expect 0 explain yard.json --driver 'node scene-example.mjs' -o scenarios
grep -q '^jump on frame 100 was lost on the ground.*`Player.stun` was 2[45]; with 0 it fires; pressed 1[67] frames earlier' out ||
  fail "the stun was not found:" "$(cat out)"
has out 'the player reached the goal'
! grep -q 'first waits' out || fail "a game without a buffer made a press wait"
# With a buffer of 10 frames, the nearest later press comes 10 frames before the stun ends.
sed 's/const jumped = jump &&/player.waited = jump ? 0 : (player.waited ?? 99) + 1; const jumped = player.waited <= 10 \&\&/' \
  scene-example.mjs >buffered.mjs
expect 0 explain yard.json --driver 'node buffered.mjs'
has out 'the later press first waits 10 frames for its jump'
expect 1 check --update --driver 'node scene-example.mjs'
sed 's/STUN_TICKS = 40/STUN_TICKS = 4/' scene-example.mjs >mended.mjs
expect 0 check --update --driver 'node mended.mjs'
expect 2 run yard.json --driver 'node matter-example.mjs'
has err 'this driver cannot play a scene'

# A driver that can only play scenes from their start is searched too.
echo '{"scene": {"path": "yard", "goal": "Exit", "route": "route.json"}}' >room.json
expect 0 check room.json --update --driver 'node scene-example.mjs'
has out 'created route.json'
expect 0 solve room.json --format json --driver 'node scene-example.mjs'
has out '"verdict":"solved","how":"replayed"'
has out '"presses":[]'
expect 2 solve room.json
has err 'this room has a scene and no "world"'
