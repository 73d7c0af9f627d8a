-- All that a LÖVE game adds, with conf.lua: a world that holds its player and the script's floor.
local feelsim = require("feelsim_driver")
local Player = require("player")
feelsim.love_without_assets()

feelsim.serve(function()
  local world = love.physics.newWorld(0, 1200)
  local player, input, floor = Player.new(world), feelsim.love_input({ jump = "space" }), feelsim.love_floor(world)
  local function feet() return player.body:getY() + player.height / 2 end
  function love.keypressed(key) player:keypressed(key) end
  return function(frame)
    floor(frame, feet())
    input(frame)
    local grounded = player:on_ground()
    player:update()
    world:update(frame.dt)
    return { rise = -select(2, player.body:getLinearVelocity()), grounded = grounded, y = -feet() }
  end
end, { engine = "LÖVE" })
