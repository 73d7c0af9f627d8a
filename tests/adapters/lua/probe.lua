-- Uses the rest of the Lua adapter. `check_probe` in common.sh says what it must do.
require("feelsim_driver").serve(function(config)
  if config.requireHold then error('no "hold" in C:\\game\nat all') end
  print("the game's own line")
  local dashed = false
  return function(frame)
    local dashes = not dashed and frame.held['dä"sh']
    dashed = dashed or dashes
    return { jumped = frame.jump, kind = "air", action = dashes and 'dä"sh' or "" }
  end
end)
