#!/usr/bin/env python3
"""Measures the balance of `campaign`: three keepers play the same seeds, on a server that this script starts.

It fails unless a keeper who does nothing loses by the second wave, one who digs at random wins at most 10% of games,
and the example bot wins at least 60%, with both chains in every game that it wins.
"""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path

sys.path += [str(Path(__file__).parents[2] / folder) for folder in ("proto/examples", "tests/python")]

from keeper_bot import command, decide, diggable_blocks, play
from program import own_server

from undercroft import World

CHAINS = (("larva", "lizardman"), ("witch", "dragon"))
RANDOM_DIGS_PER_TURN = 20


def dig_at_random(state):
    """Any blocks that can be dug, for as long as the dig power lasts."""
    blocks = diggable_blocks(state["map"])
    count = min(RANDOM_DIGS_PER_TURN, state["game"]["dig_power"], len(blocks))
    return [command("dig", block.x, block.y) for block in random.Random(state["hash"]).sample(blocks, count)]


def is_won(game):
    return game["outcome"] == "dungeon_won"


def uses_both_chains(game):
    return all(any(game[f"births.{species}"] for species in chain) for chain in CHAINS)


def share_won(games):
    return sum(map(is_won, games)) / len(games)


KEEPERS = {
    "idle": (lambda state: [], lambda games: all(not is_won(game) and game["wave"] <= 2 for game in games)),
    "random": (dig_at_random, lambda games: share_won(games) <= 0.1),
    "bot": (decide, lambda games: share_won(games) >= 0.6 and all(map(uses_both_chains, filter(is_won, games)))),
}


def play_game(server, name, seed, export):
    """Gives its last metrics."""
    world = World.create(server, "campaign", seed)
    metrics = play(world, KEEPERS[name][0])["metrics"]
    if export:
        export.mkdir(parents=True, exist_ok=True)
        (export / f"{name}-{seed}.json").write_bytes(server.fetch("GET", f"{world.path}/scenario"))
    world.delete()
    return metrics


def summarise(games):
    won = list(filter(is_won, games))
    losses = Counter(game["wave"] for game in games if not is_won(game))
    words = [f"won {len(won)} of {len(games)}", f"used both chains in {sum(map(uses_both_chains, games))}"]
    if won:
        minutes = [game["tick"] / 1200 for game in won]
        words.append(f"a win took {min(minutes):.1f} to {max(minutes):.1f} minutes")
    return "; ".join(words + [f"lost {count} in wave {wave}" for wave, count in sorted(losses.items())])


def seed_range(text):
    first, last = map(int, text.split(".."))
    if last < first:
        raise ValueError(text)
    return range(first, last + 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default="1001..1050", help="default: %(default)s")
    parser.add_argument("--keepers", nargs="+", choices=KEEPERS, default=list(KEEPERS))
    parser.add_argument("--export", type=Path, metavar="DIR", help="save each game there, as a regression scenario")
    options = parser.parse_args()
    verdicts = []
    with own_server() as server:
        for name in options.keepers:
            games = [play_game(server, name, seed, options.export) for seed in options.seeds]
            verdicts.append(KEEPERS[name][1](games))
            print(f"{'ok  ' if verdicts[-1] else 'FAIL'}  {name}: {summarise(games)}", flush=True)
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
