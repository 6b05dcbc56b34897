# shellcheck shell=bash disable=SC2034
# What the parts of the benchmark share. Results are files in $scratch, with lines of `key value`.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

rounds=${ROUNDS:-3}
bench=build/release/bench/scripts/scripts_bench
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# usage: measure RESULTS PROJECT LEVEL FRAMES [ROUNDS [luas-loop]]
measure() { "$bench" "$2" "$3" "$4" "${5:-1}" "${@:6}" >>"$scratch/$1"; }

# usage: sorted|least|median RESULTS KEY
sorted() { awk -v key="$2" '$1 == key { print $2 }' "$scratch/$1" | sort -g; }
least() { sorted "$@" | sed -n 1p; }
median() { sorted "$@" | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }

# usage: row LABEL FORMAT EXPRESSIONS
row() { awk "BEGIN { printf \"%-34s $2\\n\", \"$1\", $3 }"; }
