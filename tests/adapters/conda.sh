#!/bin/sh
# Installs ruff and Roslyn's csc, which Debian 12 lacks, from conda-forge. Usage: conda.sh [BUILD]
set -eu
folder=$(mkdir -p "${1:-build}" && cd "${1:-build}" && pwd)/conda
[ -x "$folder/bin/ruff" ] && [ -x "$folder/bin/csc" ] && exit
if ! command -v micromamba >/dev/null; then
  echo "conda.sh: there is no micromamba command; install it, or put ruff and csc on the path" >&2
  command -v ruff >/dev/null && command -v csc >/dev/null
  exit
fi
micromamba create --quiet --yes --prefix "$folder" --channel conda-forge ruff=0.16 mono=6.12
