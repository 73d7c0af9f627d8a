#!/bin/sh
# The Lua adapter in LÖVE, which runs LuaJIT. Usage: love.sh BUILD
. "$(dirname "$0")/common.sh"
need love love
use_lua
export XDG_DATA_HOME="$work" XDG_RUNTIME_DIR="$work"

check_windows --driver 'love love-example'
# 380 + 360 + ... + 20 pixels a second, each for a 60th.
check_height 60 standing 63.33
# isDown follows the button: a tap is cut to 380 + 180 + 160 + ... + 20.
check_height 60 tap 21.33
# A new floor does not push the body up, so a buffered jump is as high and comes down where it began.
has out '"fps":60,"jump":"buffered","height":63.3'
! grep -qF '"airTime":null' out || fail 'a jump never came down' "$(cat out)"
check_new_floor 'love love-example'

# A buffer that counts frames, not time.
sed -i 's|love.timer.getTime()|self.frames / 60|; s/^function Player:update()/& self.frames = self.frames + 1/
s/{ buffer = /{ frames = 0, buffer = /' love-example/player.lua
check_finding rate-dependent-window --driver 'love love-example'

for program in probe motion; do
  mkdir "$program"
  cp love-example/conf.lua "$program"
  mv "$program.lua" "$program/main.lua"
done
check_probe --driver 'love probe'
check_motion 'love motion'

# A game that lands in a contact callback may touch a floor between two readings of its ground, and is still sound.
mkdir callbacks
cp love-example/conf.lua feelsim_driver.lua callbacks
cat >callbacks/main.lua <<'END'
local feelsim = require("feelsim_driver")
feelsim.serve(function()
  local world, touches, jumps = love.physics.newWorld(0, 900), false, 0
  local body = love.physics.newBody(world, 0, 0, "dynamic")
  love.physics.newFixture(body, love.physics.newRectangleShape(16, 32))
  body:setFixedRotation(true)
  world:setCallbacks(function() touches, jumps = true, 2 end, function() touches = false end)
  local floor = feelsim.love_floor(world)
  return function(frame)
    floor(frame, body:getY() + 16)
    local grounded, jumped = touches, frame.jump and jumps > 0
    if jumped then
      jumps = jumps - 1
      body:setLinearVelocity(0, -350)
    end
    world:update(frame.dt)
    return { jumped = jumped, grounded = grounded, y = -body:getY() - 16 }
  end
end)
END
expect 0 audit --fps 30 --driver 'love callbacks'
