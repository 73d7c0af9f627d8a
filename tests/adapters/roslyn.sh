#!/bin/sh
# The C# adapter beside current C#, built by Roslyn as the manual says. Usage: roslyn.sh BUILD
# Debian has no csc, so CTest leaves this one out.
. "$(dirname "$0")/common.sh"
command -v csc >/dev/null || skip "there is no csc command; put conda-forge's mono on the path"

# Target-typed new and relational patterns are C# 9, which mcs refuses.
sed 's/var controller = new JumpController()/JumpController controller = new()/
s/sincePress > Buffer + Slack/sincePress - Buffer is > Slack/' "$adapters/csharp/Example.cs" >Current.cs
last=sed
has Current.cs 'is > Slack'
csc -nologo -langversion:latest -out:driver.exe "$adapters/csharp/FeelsimDriver.cs" Current.cs
check_early_press --driver 'mono driver.exe'
check_windows --effort quick --driver 'mono driver.exe'
