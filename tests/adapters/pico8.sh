#!/bin/sh
# The Lua adapter with a PICO-8 cartridge. Usage: pico8.sh BUILD
. "$(dirname "$0")/common.sh"
use_lua
example='lua5.4 pico8_example.lua'

expect 0 audit --format json --driver "$example"
has out '"findings":[]'
has out '"fps":30,"bufferFrames":{"min":3,"max":3},"coyoteFrames":{"min":2,"max":2},"latencyFrames":0'
check_arc "$example" 15 17
has out '"tickRate":30'

# Without the poke, btnp repeats after 15 frames.
sed -i '/poke/d' example.p8
ask "$example" '{}' '#.............###' '#################'
has out '"jumps":[0,15]'

# The cartridge asserts for itself, and an error names its line.
last='dialect.p8'
lua5.4 -e 'print(select(2, pcall(require("feelsim_cartridge").load("dialect.p8")().fault)))' >out
has out "dialect.p8:$(grep -n 'function fault' dialect.p8 | cut -d: -f1):"
