#!/bin/sh
# The Lua adapter alone, in Lua 5.4. Usage: lua.sh BUILD
. "$(dirname "$0")/common.sh"
use_lua

check_probe --driver 'lua5.4 probe.lua'
check_motion 'lua5.4 motion.lua'

sed 's/jumped = frame.jump, //' probe.lua >silent.lua
expect 2 run probe.json --driver 'lua5.4 silent.lua'
has err 'with jumped or rise, and on frame 0 it was not'

# Every kind of value in a config, with escapes.
cat >config.lua <<'END'
require("feelsim_driver").serve(function(config)
  local game = config.game
  return function() return game.text == '\\"\n\1}' and game.off == false and game.small == -1e-7 and #game.list == 2 end
end)
END
ask 'lua5.4 config.lua' '{"game":{"text":"\\\"\n\u0001}","off":false,"small":-1e-07,"list":[[],{}]}}' '#' ''
has out '"jumps":[0]'
