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

# This walker starts at x = 100. It names an action, and fails on a key that it does not know.
cat >walker.mjs <<'END'
import { serve } from "./feelsim-driver.mjs";
serve(() => {
  let [x, y, rise] = [100, 0, 0];
  return {
    step({ dt, grounded, jump, keys }) {
      if (keys.includes("kick")) throw new Error("no kick");
      const stands = grounded && rise <= 0 && y <= 0;
      rise = stands ? (jump ? 9 : 0) : rise - 30 * dt;
      x += 6 * dt * (keys.includes("right") - keys.includes("left"));
      y = stands && !jump ? y : grounded && y >= 0 ? Math.max(y + rise * dt, 0) : y + rise * dt;
      return { jumped: stands && jump, grounded: stands, x, y };
    },
  };
}, { keys: ["Roll"] });
END
echo '{"frames": [{"grounded": true, "keys": ["right"], "repeat": 30}]}' >walk.json
expect 0 sweep walk.json --columns distance --format csv --driver 'node walker.mjs'
[ "$(tail -n 1 out)" = 3 ] || fail "half a second at 6 should cover 3:" "$(cat out)"
expect 0 audit --effort quick --fps 60 --with kick --format json --driver 'node walker.mjs'
has out '"keys":["left","right","roll"]'
has out 'Jumps with kick: the game failed.'
