#!/bin/sh
# The Node adapter with its plain example. Usage: node.sh BUILD
. "$(dirname "$0")/common.sh"
use_node

check_early_press --driver 'node example.mjs'
check_windows --driver 'node example.mjs'

sed '/^      groundAt = -Infinity;/d' example.mjs >unspent.mjs
expect 1 audit --effort quick --driver 'node unspent.mjs'
has out extra-jump

echo '{"buffer": "6f", "coyote": "5f"}' >game.config.json
expect 0 diff game.config.json --effort quick --driver 'node example.mjs'
has out 'They took all'
has out 'the game ignores them: busy, paused, frozen, reset, bounce'
expect 1 diff game.config.json --driver 'node unspent.mjs' -o found.json
has out 'the game jumped, and the rules did nothing'
expect 0 check found.json --update --driver 'node example.mjs'
expect 1 check found.json --driver 'node unspent.mjs'

sed '/return true;/d' example.mjs >silent.mjs
expect 2 run "$source/scenarios/buffer/early-press.json" --driver 'node silent.mjs'
has err 'step() must return a boolean or { jumped: boolean }, and on frame 7 it did not'
