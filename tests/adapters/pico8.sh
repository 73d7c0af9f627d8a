#!/bin/sh
# The Lua adapter with a PICO-8 cartridge. Usage: pico8.sh BUILD
. "$(dirname "$0")/common.sh"
use_lua
example='lua5.4 pico8_example.lua'

expect 0 audit --format json --driver "$example"
has out '"findings":[]'
has out '"fps":30,"bufferFrames":{"min":3,"max":3},"coyoteFrames":{"min":2,"max":2},"latencyFrames":0'
has out '"tickRate":30'
# The speed falls from 4 by halves, and only whole pixels are moved: 4 + 3 + 3 + 2 + 2 + 1 + 1.
check_height 30 standing 16
check_new_floor "$example"

# A jump that does not spend the coyote time.
cp example.p8 sound.p8
sed 's/hero.buffer,hero.coyote,hero.dy=0,0,-4/hero.buffer,hero.dy=0,-4/; s/hero.coyote=3/hero.coyote=6/' sound.p8 >example.p8
check_finding extra-jump --driver "$example"

# Without the poke, btnp repeats after 15 frames.
sed '/poke/d' sound.p8 >example.p8
ask "$example" '{}' '#.............###' '#################'
has out '"jumps":[0,15]'

# The cartridge asserts for itself, and an error names its line.
last='dialect.p8'
lua5.4 -e 'print(select(2, pcall(require("feelsim_cartridge").load("dialect.p8")().fault)))' >out
has out "dialect.p8:$(grep -n 'function fault' dialect.p8 | cut -d: -f1):"
