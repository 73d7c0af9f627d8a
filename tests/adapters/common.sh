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
  ln -s "$build/npm/node_modules" .
  cp "$here/probe.mts" "$here/npm/tsconfig.json" "$here/npm/biome.json" .
  PATH=$work/node_modules/.bin:$PATH
}

use_godot() {
  need godot3-server godot3-server
  cp "$adapters"/godot/example/* "$adapters/godot/feelsim_driver.gd" .
  # Godot makes folders for its settings, and complains of the C locale.
  export XDG_DATA_HOME="$work" XDG_CONFIG_HOME="$work" XDG_CACHE_HOME="$work" LANG=en_US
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
