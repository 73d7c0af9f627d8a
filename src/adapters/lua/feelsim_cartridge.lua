-- Runs the code of a PICO-8 text cartridge (.p8) in Lua 5.4, with an empty map and no picture or sound.
-- Only a game in PICO-8's own dialect needs this file beside feelsim_driver.lua.
local cartridge = {}

local function set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do set[word] = true end
  return set
end

local UNARY = set_of("- not # ~")
local BINARY = set_of("+ - * / // % ^ .. == ~= < > <= >= and or & | ~ << >>")
local COMPOUND = set_of("+= -= *= /= \\= %= ^= ..= &= |=")
local OPENERS = set_of("( [ {")
local CLOSERS = set_of(") ] }")
local RESPELLED = { ["!="] = "~=", ["\\"] = "//", ["^^"] = "~" }
for number, glyph in ipairs({ "⬅", "➡", "⬆", "⬇", "🅾", "❎" }) do
  RESPELLED[glyph], RESPELLED[glyph .. "\u{fe0f}"] = tostring(number - 1), tostring(number - 1)
end
local TOKEN_PATTERNS = {
  "^0[xX][%x.]+", "^%d+%.?%d*", "^%.%d+", "^[%a_\128-\255][%w_\128-\255]*",
  "^%.%.[.=]?", "^[-+*/\\%%^&|=~!<>]=", "^<<", "^>>", "^%^%^", "^::", "^.",
}

local function long_bracket(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and source:match("^%[" .. level .. "%[.-%]" .. level .. "%]", at)
end

local function token_at(source, at)
  local quote = source:match("^['\"]", at)
  if quote then
    local stop = at + 1
    while stop < #source and source:sub(stop, stop) ~= quote do
      stop = stop + (source:sub(stop, stop) == "\\" and 2 or 1)
    end
    return source:sub(at, stop)
  end
  local text = long_bracket(source, at)
  for _, pattern in ipairs(TOKEN_PATTERNS) do text = text or source:match(pattern, at) end
  return text
end

-- Returns the tokens and the line of each. Comments go.
local function split(source, line)
  local tokens, lines, at = {}, {}, 1
  while at <= #source do
    local long_comment = source:match("^%-%-", at) and long_bracket(source, at + 2)
    local text = long_comment and "--" .. long_comment
      or source:match("^%s+", at) or source:match("^%-%-[^\n]*", at) or source:match("^//[^\n]*", at)
    if not text then
      text = token_at(source, at)
      tokens[#tokens + 1], lines[#lines + 1] = RESPELLED[text] or text, line
    end
    at, line = at + #text, line + select(2, text:gsub("\n", ""))
  end
  return tokens, lines
end

-- The bracket that matches the one at `at`, looking forwards (1) or backwards (-1).
local function partner(tokens, at, direction)
  local depth = 0
  while tokens[at] do
    depth = depth + (OPENERS[tokens[at]] and 1 or CLOSERS[tokens[at]] and -1 or 0)
    if depth == 0 then return at end
    at = at + direction
  end
  error("the cartridge has a bracket without a partner", 0)
end

local function end_of_expression(tokens, at)
  while UNARY[tokens[at]] do at = at + 1 end
  if OPENERS[tokens[at]] then at = partner(tokens, at, 1) end
  while true do
    local following = tokens[at + 1]
    if following == "." or following == ":" then
      at = at + 2
    elseif OPENERS[following] then
      at = partner(tokens, at + 1, 1)
    else
      return BINARY[following] and end_of_expression(tokens, at + 2) or at
    end
  end
end

local function start_of_variable(tokens, at)
  if CLOSERS[tokens[at]] then return start_of_variable(tokens, partner(tokens, at, -1) - 1) end
  return (tokens[at - 1] == "." or tokens[at - 1] == ":") and start_of_variable(tokens, at - 2) or at
end

-- Spells out `a += b`, `if (a) b`, `while (a) b` and `?a`. Every token keeps its line, for error messages.
local function translate(source, first_line)
  local tokens, lines = split(source, first_line)
  local output = table.move(tokens, 1, #tokens, 1, {})
  local closings = {}
  local function close_line(at, closing)
    while lines[at + 1] == lines[at] do at = at + 1 end
    closings[at] = closing .. (closings[at] or "")
  end
  for at, token in ipairs(tokens) do
    if COMPOUND[token] then
      local operator = token:sub(1, -2)
      local variable = table.concat(tokens, " ", start_of_variable(tokens, at - 1), at - 1)
      local last = end_of_expression(tokens, at + 1)
      output[at] = ("= %s %s ("):format(variable, RESPELLED[operator] or operator)
      output[last] = output[last] .. ");"
    elseif (token == "if" or token == "while") and tokens[at + 1] == "(" then
      local keyword = token == "if" and "then" or "do"
      if tokens[end_of_expression(tokens, at + 1) + 1] ~= keyword then
        local last = partner(tokens, at + 1, 1)
        output[last] = ") " .. keyword
        close_line(last, " end")
      end
    elseif token == "?" then
      output[at] = "print("
      close_line(at, ")")
    end
  end
  local line = 1
  for at, text in ipairs(output) do
    output[at] = ("\n"):rep(lines[at] - line) .. text .. (closings[at] or "")
    line = lines[at] + select(2, text:gsub("\n", ""))
  end
  return table.concat(output, " ")
end

local function ignore() end

local SILENT = set_of([[camera cartdata circ circfill clip cls color cursor dset fillp flip line map menuitem mset music
  oval ovalfill pal palt print printh pset rect rectfill sfx spr sset sspr]])
local FROM_LUA = set_of("assert getmetatable ipairs next pairs rawget rawset select setmetatable type")

local api = { sub = string.sub, tonum = tonumber, tostr = tostring, unpack = table.unpack }
api.cocreate, api.coresume, api.costatus = coroutine.create, coroutine.resume, coroutine.status
api.yield, api.deli, api.srand = coroutine.yield, table.remove, ignore
function api.abs(x) return math.abs(x or 0) end
function api.flr(x) return math.floor(x or 0) end
function api.ceil(x) return math.ceil(x or 0) end
function api.sqrt(x) return math.sqrt(math.max(x or 0, 0)) end
function api.sgn(x) return (x or 0) < 0 and -1 or 1 end
function api.min(a, b) return math.min(a or 0, b or 0) end
function api.max(a, b) return math.max(a or 0, b or 0) end
function api.mid(a, b, c) return api.max(api.min(a, b), api.min(api.max(a, b), c)) end
-- Angles are turns, and y points down.
function api.cos(turns) return math.cos(turns * 2 * math.pi) end
function api.sin(turns) return -math.sin(turns * 2 * math.pi) end
function api.atan2(x, y) return math.atan(-y, x) / (2 * math.pi) % 1 end
function api.rnd(limit)
  return type(limit) == "table" and limit[math.random(#limit)] or math.random() * (limit or 1)
end
-- Whole numbers only, as flags are.
function api.band(a, b) return api.flr(a) & api.flr(b) end
function api.bor(a, b) return api.flr(a) | api.flr(b) end
function api.shl(x, places) return x * 2 ^ places end
function api.shr(x, places) return x / 2 ^ places end
function api.count(list) return #list end
function api.add(list, item, at)
  table.insert(list, at or #list + 1, item)
  return item
end
function api.del(list, item)
  for at = 1, #list do
    if list[at] == item then return table.remove(list, at) end
  end
end
-- The current item may be deleted during the loop.
function api.all(list)
  local at, current = 1, nil
  return function()
    if not list then return nil end
    if list[at] == current then at = at + 1 end
    current = list[at]
    return current
  end
end
function api.foreach(list, visit)
  for item in api.all(list) do visit(item) end
end
function api.dget() return 0 end
function api.mget() return 0 end
function api.fget(_, flag) return not flag and 0 end

--- Reads a cartridge, and returns a function that runs its code afresh and returns its globals. `_init` is not called.
function cartridge.load(path)
  local file <close> = assert(io.open(path))
  local header, source = (file:read("a"):gsub("\r", "") .. "\n__end__\n"):match("^(.-__lua__\n)(.-)\n__%l+__\n")
  if not source then error(path .. " is not a text cartridge: it has no __lua__ section", 0) end
  local code = translate(source, select(2, header:gsub("\n", "")) + 1)
  local compiled = string.dump(assert(load(code, "@" .. path)))
  return function()
    local globals, memory = {}, {}
    function globals.peek(address) return memory[address] or 0 end
    function globals.poke(address, value) memory[address] = math.floor(value or 0) % 256 end
    for name in pairs(SILENT) do globals[name] = ignore end
    for name in pairs(FROM_LUA) do globals[name] = _G[name] end
    for name, value in pairs(api) do globals[name] = value end
    math.randomseed(1)
    load(compiled, path, "b", globals)()
    return globals
  end
end

return cartridge
