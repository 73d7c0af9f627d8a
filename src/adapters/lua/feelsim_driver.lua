-- Lets feelsim drive a Lua controller, in Lua 5.1 to 5.4, LuaJIT or LÖVE. Copy this file, and call `serve`.
local feelsim = {}

local ROUNDING = 1e-4
local LITERALS = { ["true"] = true, ["false"] = false }
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

-- JSON. The reader takes what feelsim writes, and is no validator.

local function read_string(json, at)
  local parts = {}
  while true do
    local plain, stop, after = json:match('^([^"\\]*)(.)()', at)
    parts[#parts + 1] = plain
    if stop == '"' then return table.concat(parts), after end
    local escape = json:sub(after, after)
    if escape == "u" then -- Only control characters are written so.
      parts[#parts + 1], at = string.char(tonumber(json:sub(after + 1, after + 4), 16)), after + 5
    else
      parts[#parts + 1], at = ESCAPES[escape] or escape, after + 1
    end
  end
end

-- Returns the value at a position, and the position after it.
local function read(json, at)
  local first, after = json:match("^[%s,:]*(.)()", at)
  if first == '"' then return read_string(json, after) end
  if first ~= "{" and first ~= "[" then
    local word, rest = json:match("^([^%s,%]}]+)()", after - 1)
    return tonumber(word) or LITERALS[word], rest
  end
  local items = {}
  while true do
    local closed = json:match("^%s*[%]}]()", after)
    if closed then return items, closed end
    local key = #items + 1
    if first == "{" then key, after = read(json, after) end
    items[key], after = read(json, after)
  end
end

local function write(value)
  if type(value) == "string" then return '"' .. value:gsub('["\\]', "\\%0"):gsub("%c", " ") .. '"' end
  -- The game may have set a locale whose decimal mark is a comma.
  if type(value) == "number" then return (("%.17g"):format(value):gsub(",", ".")) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index, item in ipairs(value) do parts[index] = write(item) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for name, item in pairs(value) do parts[#parts + 1] = write(name) .. ":" .. write(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end

-- Playing scripts.

-- Gravity only ever slows a rise, so one that gains speed is a jump. A run of gains is one jump.
local function watch_for_jumps()
  local before, was_gaining = 0, false
  return function(rise)
    local gaining = rise > before + ROUNDING * math.max(1, before)
    local jumped = gaining and not was_gaining
    -- A frame between two physics steps changes nothing, and does not end the run.
    was_gaining = gaining or was_gaining and rise == before
    before = math.max(0, rise)
    return jumped
  end
end

local function finite(value, name, index)
  if type(value) == "number" and math.abs(value) < math.huge then return value end
  error(("%s is not a finite number on frame %d"):format(name, index), 0)
end

local function play(make_controller, request)
  local controller = make_controller(request.config, request.fps)
  local is_jump = watch_for_jumps()
  local reply = { jumps = {} }
  local function add(list, item)
    reply[list] = reply[list] or {}
    table.insert(reply[list], item)
  end
  for number, frame in ipairs(request.frames) do
    local index = number - 1
    frame.held = {}
    for _, key in ipairs(frame.keys) do frame.held[key] = true end
    local step = controller(frame)
    if type(step) ~= "table" then step = { jumped = step } end
    local jumped = step.jumped
    if jumped == nil and step.rise ~= nil then jumped = is_jump(finite(step.rise, "rise", index)) end
    if type(jumped) ~= "boolean" then
      error(("a step must be a boolean, or a table with jumped or rise, and on frame %d it was not"):format(index), 0)
    end
    if jumped then add("jumps", index) end
    if jumped and step.kind then add("kinds", step.kind) end
    if step.action then reply.actions = reply.actions or {} end
    if step.action and step.action ~= "" then add("actions", { index, step.action }) end
    if step.grounded ~= nil then add("grounded", step.grounded and true or false) end
    if step.x ~= nil then add("x", finite(step.x, "x", index)) end
    if step.y ~= nil then add("y", finite(step.y, "y", index)) end
  end
  return reply
end

--- Answers feelsim's requests, and ends the process after the last.
-- `make_controller(config, fps)` returns a fresh function, which takes a frame and returns whether it jumped, or a
-- table of `jumped` or `rise` and, optionally, `grounded`, `kind`, `action`, `x` and `y`.
-- `about` may have `engine`, `player`, `tickRate`, `warnings`, and the player's `width` and `height`.
function feelsim.serve(make_controller, about)
  for line in io.stdin:lines() do
    local request = read(line, 1)
    local played, reply = pcall(play, make_controller, request)
    if not played then reply = { jumps = {}, error = tostring(reply) } end
    reply.feelsim, reply.id = 1, request.id
    if about and next(about) then reply.about = about end
    io.stdout:write(write(reply), "\n")
    io.stdout:flush()
  end
  os.exit(0) -- LÖVE would go on to its own loop.
end

-- Input. Make one of these for each controller, and call it with each frame before the game's update.

-- Calls `send(key, is_down)` for each change. A key that is pressed again goes up first, and one that is tapped within
-- a frame stays down for that frame.
local function follow_keys(send)
  local down = {}
  return function(frame)
    local wanted, fresh, kept = {}, {}, {}
    for index, key in ipairs(frame.pressed or {}) do wanted[index] = key end
    if frame.jump then wanted[#wanted + 1] = "jump" end
    for _, key in ipairs(wanted) do fresh[key] = true end
    for _, key in ipairs(frame.keys) do
      if not fresh[key] then wanted[#wanted + 1] = key end
    end
    for _, key in ipairs(down) do
      kept[key] = frame.held[key] and not fresh[key]
      if not kept[key] then send(key, false) end
    end
    for _, key in ipairs(wanted) do
      if not kept[key] then send(key, true) end
    end
    down = wanted
  end
end

--- Drives `love.keyboard.isDown`, `love.keypressed`, `love.keyreleased` and `love.timer`.
-- `keys` has LÖVE's names for the script's keys. `jump` is "space" unless given.
function feelsim.love_input(keys)
  local love = rawget(_G, "love") or {}
  rawset(_G, "love", love)
  local down, now, delta = {}, 0, 0
  local function any_is_down(...)
    for _, name in ipairs(type(...) == "table" and ... or { ... }) do
      if down[name] then return true end
    end
    return false
  end
  love.keyboard, love.timer = love.keyboard or {}, love.timer or {}
  love.keyboard.isDown, love.keyboard.isScancodeDown = any_is_down, any_is_down
  love.timer.getTime = function() return now end
  love.timer.getDelta = function() return delta end
  local follow = follow_keys(function(key, is_down)
    local name = keys and keys[key] or key == "jump" and "space" or key
    down[name] = is_down
    if is_down and love.keypressed then love.keypressed(name, name, false) end
    if not is_down and love.keyreleased then love.keyreleased(name, name) end
  end)
  return function(frame)
    now, delta = frame.t, frame.dt
    follow(frame)
  end
end

--- Replaces `love.graphics` and `love.audio` by stand-ins that accept any call, for a player that loads its own assets.
-- Every image is `width` by `height`, or else 32 by 32.
function feelsim.love_without_assets(width, height)
  local love = rawget(_G, "love") or {}
  rawset(_G, "love", love)
  width, height = width or 32, height or 32
  local anything = {
    getWidth = function() return width end,
    getHeight = function() return height end,
    getDimensions = function() return width, height end,
  }
  local function accept() return anything end
  setmetatable(anything, { __index = function() return accept end })
  love.graphics, love.audio = anything, anything
end

--- Adds the script's floor to a `love.physics` world. Call the result with each frame and the y of the player's feet,
-- before the world's update.
function feelsim.love_floor(world)
  local physics, width, depth = rawget(_G, "love").physics, 20000, 100
  local floor = physics.newBody(world, 0, 0)
  local gap = 0.015 * physics.getMeter() -- Box2D rests one polygon this far above another.
  physics.newFixture(floor, physics.newRectangleShape(0, gap + depth / 2, width, depth))
  floor:setActive(false)
  return function(frame, feet)
    -- A new floor is a landing, wherever the player had got to.
    if frame.grounded and not floor:isActive() then floor:setY(feet) end
    floor:setActive(frame.grounded)
  end
end

local PICO8_BUTTONS = { left = 0, right = 1, up = 2, down = 3, jump = 4, dash = 5 }
local pico8_now = 0

--- Puts PICO-8's `btn`, `btnp`, `time` and `t` into `globals`, or else into `_G`.
-- `buttons` has the numbers for the script's keys, beyond left, right, up, down, jump (4) and dash (5).
function feelsim.pico8_input(globals, buttons)
  globals = globals or _G
  local frames_held = {}
  pico8_now = 0
  local function poked(address, default)
    local value = rawget(globals, "peek") and globals.peek(address) or 0
    return value == 0 and default or value
  end
  -- A held button repeats, unless the game has poked a delay of 255. Both times are in 30ths of a second.
  local function is_fresh(frames)
    local scale = rawget(globals, "_update60") and 2 or 1
    local delay, interval = poked(0x5f5c, 15), poked(0x5f5d, 4)
    local overdue = frames - delay * scale
    return frames == 0 or delay ~= 255 and overdue >= 0 and overdue % (interval * scale) == 0
  end
  local function reader(counts)
    return function(button, player)
      if button then return (player or 0) == 0 and frames_held[button] ~= nil and counts(frames_held[button]) end
      local bits = 0
      for number, frames in pairs(frames_held) do bits = bits + (counts(frames) and math.floor(2 ^ number) or 0) end
      return bits
    end
  end
  globals.btn, globals.btnp = reader(function() return true end), reader(is_fresh)
  -- A game may use these names for things of its own.
  for _, name in ipairs({ "time", "t" }) do
    if rawget(globals, name) == nil then globals[name] = function() return pico8_now end end
  end
  local follow = follow_keys(function(key, is_down)
    local button = buttons and buttons[key] or PICO8_BUTTONS[key]
    if not button then error(("there is no button for the key '%s'; give pico8_input its number"):format(key), 0) end
    frames_held[button] = is_down and 0 or nil
  end)
  return function(frame)
    pico8_now = frame.t
    for button, frames in pairs(frames_held) do frames_held[button] = frames + 1 end
    follow(frame)
  end
end

return feelsim
