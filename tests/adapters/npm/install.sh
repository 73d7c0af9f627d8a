#!/bin/sh
# Installs the npm packages that the Node adapter's tests and lint use. Usage: install.sh [BUILD]
set -eu
folder="${1:-build}/npm"
mkdir -p "$folder"
cp "$(dirname "$0")/package.json" "$(dirname "$0")/package-lock.json" "$folder"
cd "$folder"
npm ci --ignore-scripts --no-audit --no-fund
