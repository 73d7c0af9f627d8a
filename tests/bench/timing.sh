# What the benchmarks of whole commands share. Source it after the adapters' common.sh.

# seconds COMMAND... prints how long it takes.
seconds() {
  began=$(date +%s.%N)
  "$@" >out 2>err || fail "$*: it failed" "$(cat out err)" >&2
  awk -v began="$began" -v now="$(date +%s.%N)" 'BEGIN { print now - began }'
}

best() { for _ in 1 2 3; do seconds "$@"; done | sort -n | head -n 1; }
