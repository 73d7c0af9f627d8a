#!/bin/sh
# Holds one build of the program to the golden files, and to the bytes of another. Usage: compare.sh REFERENCE COMMAND
set -eu
reference=$1
other=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

$other check
$other check tests/frozen/v1/scenarios --golden tests/frozen/v1/golden

same() {
  "$reference" "$@" >"$work/expected"
  $other "$@" >"$work/actual"
  cmp "$work/expected" "$work/actual" || { echo "the bytes differ for: feelsim $*" >&2 && exit 1; }
}

# Each way of sweeping, on several threads, and the body's unrounded numbers.
misses=scenarios/tuning/near-misses.json
same sweep $misses --vary latency=0..3 --vary buffer=0ms..200ms:2ms --vary coyote=0ms..200ms:2ms --format csv --jobs 4
same sweep $misses --vary shift=-3..3 --vary buffer=0f..20f --vary tickRate=30,59.94,144 --set airJumps=1 --jobs 4
same sweep $misses --vary buffer=0f..40f --columns trace --sort -jumps --format jsonl --jobs 4
same sweep scenarios/world/*.json --vary body.integrator=euler,exact --vary body.airDrag=0..6:0.5 --format csv --jobs 4
same run scenarios/world/*.json --format jsonl
same run scenarios/world/*.json --format jsonl --set body.integrator=exact
same explain $misses --format json
same audit --format json

# A name that no single code page can spell.
cp $misses "$work/ジャンプ прыжок.JSON"
same run "$work/ジャンプ прыжок.JSON"

# Drivers, through each system's own shell and pipes.
reply='{"feelsim":1,"id":1,"jumps":[3]}'
printf '%s\n' "$reply" >"$work/reply.txt"
case $other in
  *.exe) driver="set /p request= & type Z:$(echo "$work" | tr / '\\')\\reply.txt" ;;
  *) driver="read -r request; cat $work/reply.txt" ;;
esac
trace=$($other run scenarios/latency/two-frames-late.json --driver "$driver")
[ "$trace" = '0 1 2* 3^ 4' ] || { echo "a driver's trace is wrong: $trace" >&2 && exit 1; }
