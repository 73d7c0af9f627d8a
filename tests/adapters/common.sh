# What the adapters' checks share. Each takes the build folder as its argument, and runs in an empty folder under it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
source=${here%/tests/adapters}
adapters=$source/src/adapters
build=$(cd "$1" && pwd)
PATH=$build:$PATH
work=$(mktemp -d "$build/adapter-XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

skip() {
  echo "skipped: $1"
  exit 77
}

fail() {
  printf '%s\n' "$@"
  exit 1
}

# need COMMAND DEBIAN_PACKAGE
need() {
  command -v "$1" >/dev/null || skip "there is no $1 command; install $2"
}

use_node() {
  need node nodejs
  cp "$adapters"/node/*.mjs .
}

use_npm() {
  use_node
  [ -x "$build/npm/node_modules/.bin/tsc" ] || skip "no Matter.js or TypeScript; run tests/adapters/npm/install.sh"
  ln -sf "$build/npm/node_modules" .
  cp "$here"/*.mts "$here/npm/tsconfig.json" "$here/npm/biome.json" .
  PATH=$work/node_modules/.bin:$PATH
}

# use_phaser [PACKAGE]: the files get that package as "phaser".
use_phaser() {
  use_npm
  [ -d "node_modules/${1:-phaser}" ] || skip "no Phaser; run tests/adapters/npm/install.sh"
  if [ $# -gt 0 ]; then
    rm node_modules
    mkdir node_modules
    ln -s "$build/npm/node_modules/$1" node_modules/phaser
  fi
  cp "$here/phaser-styles.mjs" .
}

use_lua() {
  need lua5.4 lua5.4
  cp -R "$adapters"/lua/* "$here"/lua/* .
}

# Sets $python to one that has pygame. Debian's may not be the first on the path.
use_python() {
  cp "$adapters"/python/*.py "$here"/python/*.py .
  for python in python3 /usr/bin/python3; do
    if "$python" -c 'import pygame' >/dev/null 2>&1; then return; fi
  done
  skip "no Python has pygame; install python3-pygame"
}

use_godot() {
  need godot3-server godot3-server
  cp "$adapters"/godot/example/* "$adapters/godot/feelsim_driver.gd" .
  # Godot makes folders for its settings, and complains of the C locale.
  export XDG_DATA_HOME="$work" XDG_CONFIG_HOME="$work" XDG_CACHE_HOME="$work" LANG=en_US
}

use_godot4() {
  export GODOT="${GODOT:-$build/godot4/godot}" XDG_DATA_HOME="$work/data" XDG_CACHE_HOME="$work/cache"
  command -v "$GODOT" >/dev/null || skip "no Godot 4; set GODOT, or run tests/adapters/install-godot4.sh"
  mkdir -p "$XDG_DATA_HOME"
}

# expect STATUS ARGUMENT... runs feelsim, leaving its output in the files out and err.
expect() {
  wanted=$1
  shift
  last="feelsim $*"
  status=0
  feelsim "$@" >out 2>err || status=$?
  [ "$status" -eq "$wanted" ] || fail "$last: exit status $status, not $wanted" "$(cat out err)"
}

prints() {
  [ "$(cat out)" = "$(printf '%s\n' "$@")" ] || fail "$last should print:" "$@" "but prints:" "$(cat out)"
}

# has FILE TEXT
has() {
  grep -qF -e "$2" "$1" || fail "$last: no '$2' in:" "$(cat "$1")"
}

# check_windows ARGUMENT... audits an example with a buffer of 0.12 s and coyote time of 0.1 s.
check_windows() {
  expect 0 audit --format json "$@"
  has out '"findings":[]'
  has out '"fps":30,"bufferFrames":{"min":3,"max":3},"coyoteFrames":{"min":3,"max":3},"latencyFrames":0'
  has out '"fps":60,"bufferFrames":{"min":7,"max":7},"coyoteFrames":{"min":6,"max":6},"latencyFrames":0'
  has out '"fps":144,"bufferFrames":{"min":17,"max":17},"coyoteFrames":{"min":14,"max":14},"latencyFrames":0'
}

# check_early_press ARGUMENT... shows that a run's settings reach the controller.
check_early_press() {
  expect 0 run "$source/scenarios/buffer/early-press.json" "$@"
  prints '[forgiving] 0 1 2 3* 4 5 6 7^ 8 9' '[strict] 0 1 2 3* 4 5 6 7 8 9'
}

# check_probe ARGUMENT... A probe prints a line of its own, makes an air jump on every press, and acts on one key
# once in its life. It throws if it is given requireHold.
check_probe() {
  cat >probe.json <<'END'
{
  "timeline": {"jump": ".#..#", "keys": {"dä\"sh": "..#.#"}},
  "show": ["kinds"],
  "runs": [{"label": "a"}, {"label": "b"}]
}
END
  expect 0 run probe.json "$@"
  prints '[a] 0 1*^ 2*dä"sh^dä"sh 3 4*^*dä"sh' '[a] kinds: 1=air 4=air' \
    '[b] 0 1*^ 2*dä"sh^dä"sh 3 4*^*dä"sh' '[b] kinds: 1=air 4=air'
  has err "the game's own line"
  expect 2 run probe.json --set requireHold=true "$@"
  has err 'no "hold" in C:\game'
}

# ask DRIVER CONFIG FLOOR BUTTON sends one request at 60 fps, drawn as in a timeline, and leaves the reply in the file
# out. The button is pressed on the first frame of each run of #.
ask() {
  last="$1, asked for $3 and $4"
  CONFIG=$2 awk -v floor="$3" -v button="$4" 'BEGIN {
    printf "{\"feelsim\":1,\"id\":1,\"fps\":60,\"config\":%s,\"frames\":[", ENVIRON["CONFIG"]
    for (i = 1; i <= length(floor); i++) {
      held = substr(button, i, 1) == "#"
      printf "%s{\"t\":%.17g,\"dt\":%.17g,\"grounded\":%s,\"jump\":%s,\"keys\":[%s]}", (i > 1 ? "," : ""),
        (i - 1) / 60, 1 / 60, (substr(floor, i, 1) == "#" ? "true" : "false"), (held && !before ? "true" : "false"),
        (held ? "\"jump\"" : "")
      before = held
    }
    print "]}"
  }' | sh -c "$1" >out 2>err || fail "$last: it failed" "$(cat out err)"
}

# heights_satisfy CONDITION judges the reply in the file out by an awk condition on y[FRAME] and its greatest, top.
heights_satisfy() {
  sed -n 's/.*"y":\[\([^]]*\)\].*/\1/p' out | awk -F, '
    { top = $1; for (i = 1; i <= NF; i++) { y[i - 1] = $i + 0; if ($i > top) top = $i } }
    END { exit !(NR == 1 && ('"$1"')) }' || fail "$last: not $1 in:" "$(cat out)"
}

# check_height FPS JUMP HEIGHT finds a height to within 1% in the audit that the file out holds as JSON.
check_height() {
  sed -n 's/.*"fps":'"$1"',"jump":"'"$2"'","height":\([0-9.]*\).*/\1/p' out |
    awk -v wanted="$3" '{ near = ($1 / wanted - 1) ^ 2 < 1e-4 } END { exit !near }' ||
    fail "$last: the $2 jump at $1 fps is not $3 high in:" "$(cat out)"
}

# check_new_floor DRIVER shows that a floor which comes back during a fall leaves no step in the path.
check_new_floor() {
  ask "$1" '{}' '#....................###' ''
  heights_satisfy "y[20] < y[0] && (y[23] - y[20]) ^ 2 < ((y[0] - y[20]) / 20) ^ 2"
}

# check_finding PROPERTY ARGUMENT... audits a player with a planted fault.
check_finding() {
  property=$1
  shift
  expect 1 audit --effort quick "$@"
  grep -q "^$property" out || fail "$last: no finding $property in:" "$(cat out)"
}

# check_motion DRIVER. A motion probe gives the rises 0, -3, -1, 2, 2, 4, 3, 3.00001, 5, 0, 0.000001 and 1, in which a
# slowing fall, a second gain with no loss before it and rounding are no jumps. Its x is -0.25, and its y is game.lift
# plus the frame's number, or NaN without that setting.
check_motion() {
  echo '{"timeline": {"grounded": "############"}}' >motion.json
  expect 0 run motion.json --set game.lift=0.5 --driver "$1"
  prints '0 1 2 3^ 4 5 6 7 8^ 9 10 11^'
  expect 2 run motion.json --driver "$1"
  has err 'y is not a finite number on frame 0'
  ask "$1" '{"game":{"lift":0.5}}' '###' ''
  for member in '"x":[-0.25,-0.25,-0.25]' '"y":[0.5,1.5,2.5]' '"engine":"probe"' '"player":"hero"' '"tickRate":60' \
    '"width":3' '"height":4' '"warnings":["a \"b\""]'; do
    has out "$member"
  done
}
