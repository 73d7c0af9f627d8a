-- Gives the Lua adapter speeds and positions. `check_motion` in common.sh says what it must do.
local RISES = { 0, -3, -1, 2, 2, 4, 3, 3.00001, 5, 0, 0.000001, 1 }

require("feelsim_driver").serve(function(config)
  local lift, index = config.game and config.game.lift or 0 / 0, -1
  return function()
    index = index + 1
    return { rise = RISES[index + 1], x = -0.25, y = lift + index }
  end
end, { engine = "probe", player = "hero", tickRate = 60, warnings = { 'a "b"' }, width = 3, height = 4 })
