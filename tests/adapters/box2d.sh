#!/bin/sh
# The C++ adapter with Box2D, whose foot sensor gives a double jump. Usage: box2d.sh BUILD
. "$(dirname "$0")/common.sh"
[ -x "$build/feelsim_box2d" ] || skip "Box2D 2.4 was not found; install libbox2d-dev"

check_early_press --driver feelsim_box2d
check_new_floor feelsim_box2d

expect 1 audit --driver feelsim_box2d -o findings
has out extra-jump
has out 'still sensed after take-off'

expect 0 run findings/extra-jump.json --driver feelsim_box2d
prints '0*^ 1 2*^'
expect 0 run findings/extra-jump.json --driver feelsim_box2d --set takeoffGuard=100ms
prints '0*^ 1 2*'
check_windows --driver feelsim_box2d --set takeoffGuard=100ms
# A speed of 8 against a gravity of 20 rises 8^2 / 40, less half of a step's 8 / 60.
check_height 60 standing 1.533

mkdir scenarios
cp findings/extra-jump.json scenarios
expect 0 check --update --driver feelsim_box2d --set takeoffGuard=100ms
expect 1 check --driver feelsim_box2d
