#!/usr/bin/env bash
# Builds fuzzers and runs each in turn: tests/fuzz/run.sh all|scenario|recording|map|level|stream [SECONDS]
# Their corpora, and any input that fails, stay in build/fuzz. The seeds need the program, from ./dev build.
set -euo pipefail
cd "$(dirname "$0")/../.."

targets=("${1:?which fuzzer: all, scenario, recording, map, level or stream}")
if [[ $1 == all ]]; then targets=(scenario recording map level stream); fi
seconds=${2:-600}
program=${UNDERCROFT_BIN:-build/release/undercroft}

# add_seeds TARGET FOLDER
add_seeds() {
  local scenario
  if [[ -d tests/fuzz/seeds/$1 ]]; then cp "tests/fuzz/seeds/$1"/* "$2"; fi
  case $1 in
    scenario) find scenarios -name '*.json' -not -path '*/rules/*' -exec cp {} "$2" \; ;;
    recording)
      for scenario in tests/fuzz/seeds/scenario/* scenarios/{first-raid,mechanics/*,regression/*/*}.json; do
        "$program" run "$scenario" --ticks 90 --record "$2/$(basename "$scenario").ucr" >/dev/null
      done
      ;;
    level) cp tests/levels/vault.tmx "$2" ;;
  esac
}

# Every key and name that the target's format has is a word worth trying.
dictionary() {
  case $1 in
    level) cat server/levels/*.cpp ;;
    *) "$program" schema && cat scenarios/rules/*.json ;;
  esac | grep -oE '"[A-Za-z0-9_.]+"' | sort -u | sed -E 's/"(.*)"/"\\"\1\\""/'
}

source .ci/packages.sh
need_sanitizers
cmake --preset fuzz --log-level=WARNING >/dev/null
cmake --build build/fuzz --target "${targets[@]/%/_fuzz}"

# A block's only pointer to its memory account is in its header, which the host poisons.
export LSAN_OPTIONS=use_poisoned=1

failed=()
for target in "${targets[@]}"; do
  corpus=build/fuzz/corpus/$target
  mkdir -p "$corpus"
  add_seeds "$target" "$corpus"
  dictionary "$target" >"$corpus.dict"
  "build/fuzz/${target}_fuzz" "$corpus" -dict="$corpus.dict" -max_total_time="$seconds" -max_len=16384 -timeout=60 \
    -artifact_prefix="build/fuzz/$target-" || failed+=("$target")
done
if ((${#failed[@]})); then
  echo "These fuzzers found a fault: ${failed[*]}" >&2
  exit 1
fi
