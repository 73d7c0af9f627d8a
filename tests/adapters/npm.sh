#!/bin/sh
# The Node adapter with Matter.js, and from TypeScript. Usage: npm.sh BUILD
. "$(dirname "$0")/common.sh"
use_npm

check_early_press --driver 'node matter-example.mjs'
check_windows --driver 'node matter-example.mjs'
check_arc 'node matter-example.mjs' 85 100

# The floor stays, but the body has left it, so the second press is lost.
echo '{"timeline": {"grounded": "######", "jump": ".#..#."}}' >twice.json
expect 0 run twice.json --driver 'node matter-example.mjs'
prints '0 1*^ 2 3 4* 5'

tsc --noCheck
check_probe --driver 'node compiled/probe.mjs'
check_motion 'node compiled/motion.mjs'
