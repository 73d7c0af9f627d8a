#!/bin/sh
# The C# adapter, on both transports. Usage: csharp.sh BUILD
. "$(dirname "$0")/common.sh"
need mcs mono-mcs
need mono mono-runtime
mcs -out:example.exe "$adapters"/csharp/*.cs
mcs -out:probe.exe "$adapters/csharp/FeelsimDriver.cs" "$here/Probe.cs"
mcs -out:motion.exe "$adapters/csharp/FeelsimDriver.cs" "$here/Motion.cs"

check_early_press --driver 'mono example.exe'
check_windows --driver 'mono example.exe'
check_probe --driver 'mono probe.exe'
check_probe --driver 'mono probe.exe' --transport tcp
check_motion 'mono motion.exe'
