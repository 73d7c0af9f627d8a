#!/bin/sh
# Times audits, a twin's fit and init against the previous release, which it builds once. Usage: audit.sh BUILD
. "$(dirname "$0")/../adapters/common.sh"
. "$here/timing.sh"
release=d5d4ee3
earlier=$build/release-$release/build/feelsim
if [ ! -x "$earlier" ]; then
  git -C "$here" cat-file -e $release 2>/dev/null || skip "this copy has no git history, so there is no earlier release to time"
  mkdir -p "$build/release-$release"
  git -C "$here/../.." archive $release | tar -x -C "$build/release-$release"
  make -C "$build/release-$release" >out 2>&1 || fail "the earlier release does not build" "$(tail out)"
fi

# against WHAT ARGUMENT... Each program keeps its own copy of a Godot project, and the first run imports it.
against() {
  what=$1
  shift
  awk -v what="$what" -v now="$(best fresh "$build/feelsim" "$@")" -v before="$(best fresh "$earlier" "$@")" \
    'BEGIN { printf "%s: %.2f s, %.2f times as long as the previous release\n", what, now, now / before }'
}
fresh() {
  rm -rf feel
  XDG_CACHE_HOME=$work/cache$1 "$@"
}

# It moves across by its new speed and up by its mean speed, and picks its gravity at the start of the tick.
need node nodejs
cp "$here/../../src/adapters/node/feelsim-driver.mjs" .
cat >plain.mjs <<'END'
import { serve } from "./feelsim-driver.mjs";
serve(() => {
  let [x, y, across, rise, floor, waited, fell, mayCut] = [0, 0, 0, 0, null, 9, 9, false];
  return {
    step({ dt, grounded, jump, keys }) {
      floor = grounded ? (floor ?? y) : null;
      const stands = floor !== null && y <= floor && rise <= 0;
      [waited, fell] = [jump ? 0 : waited + dt, stands ? 0 : fell + dt];
      const jumped = waited < 0.11 && fell < 0.11;
      if (jumped) [rise, waited, fell, mayCut] = [16.5, 9, 9, true];
      if (mayCut && rise > 0 && !keys.includes("jump")) [rise, mayCut] = [rise / 2, false];
      const wanted = 8 * (keys.includes("right") - keys.includes("left")) - across;
      across += Math.sign(wanted) * Math.min(Math.abs(wanted), (stands ? 60 : 35) * dt);
      const next = Math.max(rise - (rise < 0 ? 80 : 43) * dt, -20);
      [x, y, rise] = [x + across * dt, y + ((rise + next) / 2) * dt, next];
      if (floor !== null && y <= floor) [y, rise] = [floor, 0];
      return { jumped, grounded: stands, x, y };
    },
  };
});
END
against "audit of a Node driver (target 1.5)" audit --driver 'node plain.mjs'
awk -v audit="$(best feelsim audit --driver 'node plain.mjs')" \
  -v both="$(best feelsim audit --driver 'node plain.mjs' --save-config twin.config.json)" \
  'BEGIN { printf "its twin: %.2f s, %.1f audits (target 3)\n", both - audit, both / audit - 1 }'
grep 'twin:' out

use_godot4
cp -R "$here/../adapters/godot4-level" game
against "audit of a Godot project (target 1.5)" audit --godot game
against "init --godot (target 0.5)" init --godot game feel
