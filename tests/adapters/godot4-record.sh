#!/bin/sh
# From real key events in a real window to a failing and then a passing test. Usage: godot4-record.sh BUILD
if [ -z "${PLAY_SIGNS:-}" ] && command -v xvfb-run >/dev/null; then
  PLAY_SIGNS=later exec xvfb-run --auto-servernum --server-args='-screen 0 640x480x24' sh "$0" "$@"
fi
. "$(dirname "$0")/common.sh"
need xvfb-run xvfb
need xdotool xdotool
use_godot4
cp -R "$here/godot4-play" game
export PLAY_SIGNS="$work/signs" LP_NUM_THREADS=1
last='feelsim record'

await() {
  for _ in $(seq 3000); do
    [ ! -e "signs/$1" ] || return 0
    sleep 0.04
  done
  fail "the game never came to '$1':" "$(cat out err)"
}

# Clicks the menu's button, and makes a jump.
begin_play() {
  await menu
  window=$(xdotool search --onlyvisible --name '^play' | head -n 1)
  xdotool windowfocus "$window" mousemove --window "$window" 160 100 sleep 0.2 click 1
  await level
  rm -f signs/jumped
  xdotool key space
  await jumped
}

# start COMMAND... runs it in the background.
start() {
  rm -rf signs
  mkdir signs
  "$@" >out 2>err &
  playing=$!
}

# The search for the player gives signs too, but never that of the menu.
start feelsim record --godot game -o play.json
begin_play
xdotool keydown d
await stunned
xdotool key space keyup d key F9 sleep 0.5 key Escape
wait "$playing" || fail "record failed:" "$(cat out err)"
has out 'and 1 mark in play.json'
has out 'the replay is exact'
diff -r game "$here/godot4-play" || fail "the project's folder was changed"
[ -z "$(find "$XDG_DATA_HOME" -name progress.save)" ] || fail "the game wrote to the user's saves"

expect 0 explain play.json --godot game -o scenarios
head -n 1 out | grep -q '^marked: jump on frame [0-9]* was lost on the ground: `Level/Hero.stun` was [0-9]*; with 0 it fires' ||
  fail "the stun was not named first:" "$(cat out)"
has out 'the game changed to res://windy.tscn'
expect 1 check --update --godot game
has out lastJumpAt
sed -i 's/ and stun == 0:/:/' game/hero.gd
expect 0 check --update --godot game
expect 0 check --godot game
# The mended game jumps where the recorded one did not.
expect 0 explain play.json --godot game
has err 'and the game has changed since'
has out 'so nothing after that is explained'

# A play of a room becomes its route.
echo '{"scene": {"path": "res://level.tscn", "route": "route.json",
  "goal": {"node": "Hero", "property": "stun", "atLeast": 1}}}' >room.json
start feelsim record room.json --godot game
await window
xdotool windowfocus "$(xdotool search --onlyvisible --name '^play' | head -n 1)" keydown d
await stunned
xdotool keyup d sleep 0.3 key Escape
wait "$playing" || fail "record failed:" "$(cat out err)"
has out 'created route.json with your play'
expect 0 check room.json --godot game
prints '1 passed, 0 failed'

# What a game reads from outside is not held still, and a killed game keeps its play. Each run leaves a sign and counts
# the signs, so that no two runs have the same wind.
count_signs='DirAccess.get_files_at(OS.get_environment("PLAY_SIGNS")).size()'
sed -i "s/_gust += 1\$/Score.announce(str(OS.get_process_id())); _gust += $count_signs/" game/windy.gd
last='feelsim record'
start feelsim record --godot game -o play.json
begin_play
sleep 1
pkill -KILL -f -- "--disable-vsync --path $XDG_CACHE_HOME"
! wait "$playing" || fail "a replay that parted was passed:" "$(cat out err)"
has err 'the play until then is kept'
has out 'the replay parts from the recording on frame'
has out '`OS.get_` in windy.gd'

# A playtester runs the game without feelsim.
expect 0 record --addon game
"$GODOT" --headless --path game --import >out 2>&1
start "$GODOT" --path game
begin_play
xdotool key space sleep 1 key Escape
wait "$playing"
log=$(find "$XDG_DATA_HOME" -name 'play-*.csv')
expect 0 explain "$log"
has out 'fired at once'
has out 'it was not replayed'
expect 0 tune "$log"
