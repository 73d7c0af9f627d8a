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
