#!/usr/bin/env python3
"""Measures the balance of `campaign`: how many seeds each keeper wins, against the share that it should.

It needs the Python package (`./dev python`), and fails if any share is out of its bounds.
"""

import argparse
import random
import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).parents[2] / "proto/examples"))

import keeper_bot
import warren_bot
from ambush import CHOICES, Ambusher
from keeping import command, diggable_blocks, play

from undercroft import Simulation

RANDOM_DIGS_PER_TURN = 20
SEARCH_SEEDS = range(1, 9)

LIVING = Simulation("campaign").rules()
WITHOUT_EATING = {f"rules.species.{name}.eats": [] for name, each in LIVING["species"].items() if each["eats"]}
WITHOUT_MANA = {"rules.digging.mana": []}
WITHOUT_EVOLUTION = {f"rules.reactions.{name}": None for name in LIVING["reactions"] if name.startswith("evolve_")}


def do_nothing(_state):
    return []


def dig_at_random(state):
    """Any blocks that can be dug, for as long as the dig power lasts."""
    blocks = diggable_blocks(state)
    count = min(RANDOM_DIGS_PER_TURN, state["game"]["dig_power"], len(blocks))
    return [command("dig", block.x, block.y) for block in random.Random(state["hash"]).sample(blocks, count)]


class Row(NamedTuple):
    keeper: object
    least_percent: int = 0
    most_percent: int = 100
    settings: dict | None = None
    first_wave_percent: int = 0


ROWS = {
    "idle": Row(do_nothing, most_percent=0),
    "random": Row(dig_at_random, most_percent=10),
    "bot": Row(keeper_bot.decide, least_percent=80),
    "no-eating": Row(keeper_bot.decide, most_percent=10, settings=WITHOUT_EATING),
    "no-mana": Row(keeper_bot.decide, most_percent=50, settings=WITHOUT_MANA),
    "no-evolution": Row(keeper_bot.decide, most_percent=50, settings=WITHOUT_EVOLUTION),
    "warren": Row(warren_bot.decide, least_percent=50),
    "ambush": Row(Ambusher(), most_percent=5, first_wave_percent=90),
}


def waves_cleared(row, seed):
    game = play(Simulation("campaign", seed, settings=row.settings), row.keeper)["game"]
    return game["wave"] - (game["outcome"] != "dungeon_won"), game["outcome"] == "dungeon_won"


def play_all(pool, row, seeds):
    return pool.starmap(waves_cleared, [(row, seed) for seed in seeds])


def search(pool, tries):
    """The best ambusher on other seeds: a third of the tries are at random, and the rest vary the best so far."""
    chance, scores = random.Random(1), {}
    while len(scores) < tries:
        is_random = len(scores) <= tries // 3
        parent = Ambusher() if is_random else chance.choice(sorted(scores, key=scores.get)[-3:])
        keys = CHOICES if is_random else chance.sample(list(CHOICES), 2)
        keeper = parent._replace(**{key: chance.choice(CHOICES[key]) for key in keys})
        if keeper not in scores:
            scores[keeper] = sum(cleared + 3 * is_won for cleared, is_won in play_all(pool, Row(keeper), SEARCH_SEEDS))
    return max(scores, key=scores.get)


def report(name, row, games):
    won = sum(is_won for _, is_won in games)
    losses = Counter(cleared + 1 for cleared, is_won in games if not is_won)
    holds = row.least_percent <= 100 * won / len(games) <= row.most_percent
    holds &= 100 - 100 * losses[1] / len(games) >= row.first_wave_percent
    words = [f"won {won} of {len(games)}", *(f"lost {count} in wave {wave}" for wave, count in sorted(losses.items()))]
    print(f"{'ok  ' if holds else 'FAIL'}  {name}: {'; '.join(words)}", flush=True)
    return holds


def seed_range(text):
    first, last = map(int, text.split(".."))
    if last < first:
        raise ValueError(text)
    return range(first, last + 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default="1001..1050", help="default: %(default)s")
    parser.add_argument("--keepers", nargs="*", choices=ROWS, default=list(ROWS))
    parser.add_argument("--search", type=int, metavar="TRIES", help="also look for the best keeper with no husbandry")
    options = parser.parse_args()
    with Pool() as pool:
        rows = {name: ROWS[name] for name in options.keepers}
        if options.search:
            best = search(pool, options.search)
            rows[f"the best found, {best}"] = Row(best, most_percent=20)
        verdicts = [report(name, row, play_all(pool, row, options.seeds)) for name, row in rows.items()]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
