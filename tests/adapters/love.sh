#!/bin/sh
# The Lua adapter in LÖVE, which runs LuaJIT. Usage: love.sh BUILD
. "$(dirname "$0")/common.sh"
need love love
use_lua
export XDG_DATA_HOME="$work" XDG_RUNTIME_DIR="$work"

check_windows --driver 'love love-example'
check_arc 'love love-example' 62 67
# isDown follows the button: a tap is cut short.
ask 'love love-example' '{}' '####################' '.#'
heights_satisfy 'top > 15 && top < 25'

for program in probe motion; do
  mkdir "$program"
  cp love-example/conf.lua "$program"
  mv "$program.lua" "$program/main.lua"
done
check_probe --driver 'love probe'
check_motion 'love motion'
