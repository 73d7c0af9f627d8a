#!/bin/sh
# The Phaser adapter with its example, and with players of other styles. Usage: phaser.sh BUILD [PACKAGE]
. "$(dirname "$0")/common.sh"
use_phaser "${2:-phaser}"
example='node phaser-example.mjs'
early_press=$source/scenarios/buffer/early-press.json

expect 0 audit --format json --driver "$example"
has out '"findings":[]'
has out '"fps":60,"bufferFrames":{"min":7,"max":7},"coyoteFrames":{"min":6,"max":6},"latencyFrames":0'
has out '"tickRate":60'
# 380 + 360 + ... + 20 pixels a second, each for a 60th.
check_height 60 standing 63.33
check_new_floor "$example"
expect 0 audit --effort quick --driver "$example" --save-config twin.config.json
has out 'This is a twin'
has twin.config.json '"height":32,"gravity":1200,"jumpSpeed":400'
# Heights count from where the feet started, so the column apex is the jump's.
ask "$example" '{}' '##############################' '.#'
heights_satisfy 'y[0] == 0 && top > 63 && top < 64'
expect 0 run "$early_press" --set game.bufferMs=0 --driver "$example"
prints '[forgiving] 0 1 2 3* 4 5 6 7 8 9' '[strict] 0 1 2 3* 4 5 6 7 8 9'

# A key without a name in Phaser.
echo '{"timeline": {"keys": {"dash": "#"}}}' >dash.json
expect 2 run dash.json --driver "$example"
has err "Phaser has no key 'dash'"

expect 0 audit --fps 60 --effort quick --format json --set game.style=preUpdate --driver 'node phaser-styles.mjs'
has out '"bufferFrames":{"min":0,"max":0},"coyoteFrames":{"min":0,"max":0},"latencyFrames":0'
! grep -q Texture err || fail 'a texture outlived its script' "$(cat err)"

# A bounce is no jump.
ask 'node phaser-styles.mjs' '{"game":{"style":"bouncing"}}' '....................########' ''
heights_satisfy 'y[24] > y[21]'
has out '"jumps":[]'
ask 'node phaser-styles.mjs' '{"game":{"style":"bouncing"}}' '###' '.#.'
has out '"jumps":[1]'

ask 'node phaser-styles.mjs' '{"game":{"style":"wallClock"}}' '########' ''
has out '"jumps":[3,6]'

expect 2 run "$early_press" --set game.style=bodiless --driver 'node phaser-styles.mjs'
has err 'with an Arcade body'
expect 2 run "$early_press" --set game.style=matter --driver 'node phaser-styles.mjs'
has err 'Arcade physics only'
has err 'styles.mjs:'

# Thrust over several physics steps is one jump, also with frames between the steps.
echo '{"fps": 240, "timeline": {"grounded": "####################", "jump": "....#..............."}}' >thrust.json
expect 0 run thrust.json --set game.style=thrusting --driver 'node phaser-styles.mjs'
prints '0 1 2 3 4* 5 6 7^ 8 9 10 11 12 13 14 15 16 17 18 19'

# A press that is read on every frame but used only by a physics step of the same frame.
check_finding eaten-on-ground --set game.style=forgetful --driver 'node phaser-styles.mjs'
has out 'At 144 fps'

# Between two physics steps the speed is set again, which is still one jump.
sed -i 's/this.jumpKey && Phaser.Input.Keyboard.JustDown(this.jumpKey)/this.jumpKey.isDown/; s/ && body.velocity.y >= 0//' \
  phaser-player.mjs
echo '{"fps": 240, "timeline": {"grounded": "############", "jump": "....########"}}' >held.json
expect 0 run held.json --driver "$example"
prints '0 1 2 3 4*^ 5 6 7 8 9 10 11'
