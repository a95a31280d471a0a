"""A keeper for each lesson, which does as the hints say."""

import sys
import unittest
from itertools import product
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "proto/examples"))

from keeping import Stock, dig_out, line, play, poke_all, restock

from undercroft import Simulation

SEEDS = range(1, 6)


def farm(state):
    x, y = state["game"]["entrance"]
    y += 3
    return dig_out(state, [(x, y - 2), (x, y - 1), (x, y), *line((x, y), (x - 3, y)), *line((x, y), (x + 3, y))], 0)


def hunt(state):
    return restock(state, [Stock("larva", "beetle", wanted=2)])


def nest(state):
    yield from restock(state, [Stock("lizardman", "lizardman", wanted=2)])
    yield from dig_out(state, [(11, 6), (13, 6), (11, 9), (12, 9), (13, 9)], 0)


def mana(state):
    if not state["game"]["wave_active"]:
        yield from restock(state, [Stock("wisp", "wisp", wanted=3), Stock("witch", "witch", wanted=2)])


def split(state):
    yield from dig_out(state, line((10, 2), (2, 2)), 0)
    if state["game"]["wave"] == 0:
        yield {"op": "start_wave"}


def rune(state):
    yield from poke_all(state, "rune")
    yield from dig_out(state, [(3, 3), (5, 3), (5, 4), (4, 4)], 0)


LESSONS = {
    f"lesson-{number}-{keeper.__name__}": keeper
    for number, keeper in enumerate((farm, hunt, nest, mana, split, rune), start=1)
}


def finish(name, keeper, seed):
    """The second at which the lesson was finished, or None."""
    world = Simulation(name, seed)
    play(world, keeper, until_tick=world.last_tick)
    return world.events(["outcome"])[0]["tick"] / 20 if world.outcome == "dungeon_won" else None


class Lessons(unittest.TestCase):
    def test_following_the_hints_finishes_each_within_its_par(self):
        for (name, keeper), seed in product(LESSONS.items(), SEEDS):
            with self.subTest(name, seed=seed):
                self.assertLessEqual(finish(name, keeper, seed), Simulation(name).metric("counter.par_seconds"))

    def test_doing_nothing_finishes_none(self):
        for name, seed in product(LESSONS, SEEDS):
            with self.subTest(name, seed=seed):
                self.assertIsNone(finish(name, lambda _state: [], seed))


if __name__ == "__main__":
    unittest.main()
