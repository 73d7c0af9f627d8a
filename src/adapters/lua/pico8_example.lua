-- All that a PICO-8 game adds. The game's own test for solid ground is replaced by the script's floor.
local feelsim = require("feelsim_driver")
local boot = require("feelsim_cartridge").load("example.p8")

feelsim.serve(function()
  local game, floor = boot(), nil
  local input = feelsim.pico8_input(game)
  game.solid = function(_, y) return floor and y > floor end
  game._init()
  return function(frame)
    floor = frame.grounded and (floor or game.hero.y)
    local grounded = game.solid(game.hero.x, game.hero.y + 1)
    input(frame)
    game._update()
    return { rise = -game.hero.dy, grounded = grounded, x = game.hero.x, y = -game.hero.y }
  end
end, { engine = "PICO-8", tickRate = 30 })
