#!/bin/sh
# The Node adapter with its plain example. Usage: node.sh BUILD
. "$(dirname "$0")/common.sh"
use_node

check_early_press --driver 'node example.mjs'
check_windows --driver 'node example.mjs'

sed '/^      groundAt = -Infinity;/d' example.mjs >unspent.mjs
expect 1 audit --effort quick --driver 'node unspent.mjs'
has out extra-jump

sed '/return true;/d' example.mjs >silent.mjs
expect 2 run "$source/scenarios/buffer/early-press.json" --driver 'node silent.mjs'
has err 'step() must return a boolean or { jumped: boolean }, and on frame 7 it did not'
