#!/bin/sh
# Fuzzes each reader. What it finds goes to BUILD/findings; once mended, keep it under tests/fuzz/inputs.
# Usage: run.sh BUILD SECONDS [READER...]
set -eu
cd "$(dirname "$0")/../.."
build=$1
seconds=$2
shift 2
[ $# -gt 0 ] || set -- $(ls tests/fuzz/inputs)
for reader; do
  mkdir -p "$build/corpus/$reader" "$build/findings"
  seeds="tests/fuzz/inputs/$reader"
  [ "$reader" != scenario ] || seeds="$seeds scenarios"
  "$build/tests/fuzz/fuzz_$reader" "$build/corpus/$reader" $seeds -max_total_time="$seconds" -max_len=2048 -timeout=20 \
    -verbosity=0 -print_final_stats=1 -artifact_prefix="$build/findings/$reader-"
done
