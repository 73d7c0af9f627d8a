-- An ordinary player, which knows nothing of feelsim.
local Player = { buffer = 0.12, coyote = 0.1, jump_speed = 400, height = 32 }
Player.__index = Player

local SLACK = 1e-6 -- Rounding must not decide a press on the very edge of a window.

function Player.new(world)
  local self = setmetatable({ pressed_at = -math.huge, ground_at = -math.huge, world = world }, Player)
  self.image = love.graphics.newImage("hero.png")
  self.body = love.physics.newBody(world, 0, -self.height / 2, "dynamic")
  self.body:setFixedRotation(true)
  self.body:setSleepingAllowed(false)
  love.physics.newFixture(self.body, love.physics.newRectangleShape(self.image:getWidth(), self.height))
  return self
end

function Player:on_ground()
  local x, y = self.body:getPosition()
  local found = false
  self.world:rayCast(x, y, x, y + self.height / 2 + 2, function()
    found = true
    return 0
  end)
  -- Just after take-off the ray still reaches the floor, so a rising body does not count.
  return found and select(2, self.body:getLinearVelocity()) > -1
end

function Player:keypressed(key)
  if key == "space" then self.pressed_at = love.timer.getTime() end
end

function Player:update()
  local now = love.timer.getTime()
  if self:on_ground() then self.ground_at = now end
  if now - self.pressed_at <= self.buffer + SLACK and now - self.ground_at <= self.coyote + SLACK then
    self.pressed_at, self.ground_at = -math.huge, -math.huge
    self.body:setLinearVelocity(0, -self.jump_speed)
  end
  -- Letting go cuts the jump short.
  local _, fall = self.body:getLinearVelocity()
  if not love.keyboard.isDown("space") then self.body:setLinearVelocity(0, math.max(fall, -self.jump_speed / 2)) end
end

return Player
