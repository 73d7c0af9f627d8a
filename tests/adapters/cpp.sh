#!/bin/sh
# The C++ adapter alone. Usage: cpp.sh BUILD
. "$(dirname "$0")/common.sh"

check_probe --driver feelsim_probe
check_motion feelsim_motion

# The probe jumps on every press.
expect 1 audit --effort quick --driver feelsim_probe
has out extra-jump
