#!/usr/bin/env bash
# Whole commands: start-up beside a program that does nothing, and what each output adds to a run.
set -euo pipefail
program=${UNDERCROFT_BIN:-build/release/undercroft}

hyperfine --shell=none --warmup 3 --time-unit millisecond \
  true "$program --version" "$program run first-raid --ticks 0" "$program validate garden"
hyperfine --shell=none --runs 5 --time-unit millisecond \
  "$program run garden" "$program run garden --events /dev/null" "$program run garden --csv /dev/null"
hyperfine --shell=none --runs 3 --time-unit millisecond "$program test scenarios/regression"

# A whole game with a failure in its middle, and one on its last tick that nearly every command bears on. The target is
# 10 seconds.
shrink="$program shrink scenarios/regression/campaign/bot-1.json --set"
hyperfine --shell=none --runs 2 --time-unit second \
  --command-name "shrink, mid-game" --command-name "shrink, last tick" \
  "$shrink 'expect=[{\"at\": 14000, \"metric\": \"population.slime\", \"max\": 50}]'" \
  "$shrink 'expect=[{\"at\": 27620, \"metric\": \"population.dragon\", \"max\": 3}]'"
