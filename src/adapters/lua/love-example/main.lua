-- All that a LÖVE game adds, with conf.lua: a world that holds its player and the script's floor.
local feelsim = require("feelsim_driver")
local Player = require("player")
feelsim.love_without_assets()

feelsim.serve(function()
  local input, world = feelsim.love_input({ jump = "space" }), love.physics.newWorld(0, 1200)
  local player, floor = Player.new(world), love.physics.newBody(world, 0, 0)
  love.physics.newFixture(floor, love.physics.newRectangleShape(0, 50, 2000, 100))
  function love.keypressed(key) player:keypressed(key) end
  return function(frame)
    floor:setActive(frame.grounded)
    local grounded = player:on_ground()
    input(frame)
    player:update()
    world:update(frame.dt)
    local feet = player.body:getY() + player.height / 2
    if not frame.grounded then floor:setY(feet) end -- So that it comes back right under the player.
    return { rise = -select(2, player.body:getLinearVelocity()), grounded = grounded, y = -feet }
  end
end, { engine = "LÖVE" })
