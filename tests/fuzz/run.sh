#!/usr/bin/env bash
# Builds one fuzzer and runs it: tests/fuzz/run.sh scenario|recording|map|level|stream [SECONDS]
# Its corpus, and any input that fails, stay in build/fuzz. The seeds need the program, from ./dev build.
set -euo pipefail
cd "$(dirname "$0")/../.."

target=${1:?which fuzzer: scenario, recording, map, level or stream}
seconds=${2:-600}
program=${UNDERCROFT_BIN:-build/release/undercroft}
corpus=build/fuzz/corpus/$target

source .ci/packages.sh
need_clang
cmake --preset fuzz >/dev/null
cmake --build build/fuzz --target "${target}_fuzz"
mkdir -p "$corpus"

case $target in
  scenario) find scenarios -name '*.json' -not -path '*/rules/*' -exec cp {} "$corpus" \; ;;
  recording)
    for scenario in scenarios/first-raid.json scenarios/regression/*/*.json; do
      "$program" run "$scenario" --ticks 90 --record "$corpus/$(basename "$scenario").ucr" >/dev/null
    done
    ;;
  map) printf 'type octile\nheight 2\nwidth 4\nmap\n.@GT\nSOW.\n' >"$corpus/seed" ;;
  level) cp tests/levels/vault.tmx tests/fuzz/level_seed.ldtk "$corpus" ;;
  stream) cp tests/fuzz/stream_seed.txt "$corpus" ;;
esac

# Every key and name of the scenario format is a word worth trying.
"$program" schema | grep -oE '"[a-z_]+"' | sort -u | sed -E 's/"(.*)"/"\\"\1\\""/' >"$corpus.dict"
"build/fuzz/${target}_fuzz" "$corpus" -dict="$corpus.dict" -max_total_time="$seconds" -max_len=16384 -timeout=60 \
  -artifact_prefix="build/fuzz/$target-"
