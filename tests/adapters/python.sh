#!/bin/sh
# The Python adapter, alone and with pygame. Usage: python.sh BUILD
. "$(dirname "$0")/common.sh"
use_python
example="$python example.py"

# -S leaves only the standard library.
check_probe --driver "$python -S probe.py"
has err 'probe.py:8'
check_motion "$python -S motion.py"
sed 's/Step(frame.jump, /Step(/' probe.py >silent.py
expect 2 run probe.json --driver "$python silent.py"
has err 'with jumped or rise, and on frame 0 it was not'

expect 0 audit --format json --driver "$example"
has out '"findings":[]'
has out '"fps":60,"bufferFrames":{"min":7,"max":7},"coyoteFrames":{"min":6,"max":6},"latencyFrames":0'
# 12 + 11 + ... + 1 pixels.
check_height 60 standing 78
# get_pressed follows the button: a tap is cut to 12 + 6 + 5 + ... + 1.
check_height 60 tap 33
check_new_floor "$example"
ask "$example" '{"game":{"jump_speed":4}}' '##########' '.#########'
heights_satisfy 'top == 10'

expect 2 run probe.json --driver "$example"
has err 'pygame has no key'

echo '{"timeline": {"jump": ".###.#.."}}' >edges.json
expect 0 run edges.json --driver "$python just_pressed.py"
prints '0 1*^ 2 3 4 5*^ 6 7'
expect 0 run edges.json --set game.on_release=true --driver "$python just_pressed.py"
prints '0 1* 2 3 4^ 5* 6^ 7'

# A jump that does not spend the coyote time.
sed -i 's/^            self.pressed_at = self.ground_at = /            self.pressed_at = /' player.py
check_finding extra-jump --driver "$example"
