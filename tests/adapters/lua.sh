#!/bin/sh
# The Lua adapter alone, in each version of Lua. love.sh has LuaJIT. Usage: lua.sh BUILD
. "$(dirname "$0")/common.sh"
use_lua

sed 's/jumped = frame.jump, //' probe.lua >silent.lua
cat >config.lua <<'END'
require("feelsim_driver").serve(function(config)
  local game = config.game
  return function() return game.text == '\\"\n\1}' and game.off == false and game.small == -1e-7 and #game.list == 2 end
end)
END

for lua in lua5.4 lua5.3 lua5.2 lua5.1; do
  need "$lua" "$lua"
  check_probe --driver "$lua probe.lua"
  check_motion "$lua motion.lua"

  expect 2 run probe.json --driver "$lua silent.lua"
  has err 'with jumped or rise, and on frame 0 it was not'

  # Every kind of value in a config, with escapes.
  ask "$lua config.lua" '{"game":{"text":"\\\"\n\u0001}","off":false,"small":-1e-07,"list":[[],{}]}}' '#' ''
  has out '"jumps":[0]'
done
