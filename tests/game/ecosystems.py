#!/usr/bin/env python3
"""Measures how often the pyramid of `living` lasts an hour, on several kinds of map or on the given scenarios.

A run counts if slimes outnumber beetles, which outnumber lizardmen; each has bred in the last 20 minutes; and under 1%
of the nutrient is lost. It needs the Python package (`./dev python`), and fails if a map is below 90%.
"""

import argparse
import sys
from multiprocessing import Pool

from keepers import seed_range

from undercroft import Simulation

MINUTE_TICKS = 1200
BIRTHS = ("births.slime.seeded", "births.larva.bred", "births.egg.bred")
GENERATORS = {
    "maze": {"kind": "maze", "width": 97, "height": 65},
    "caves": {"kind": "caves", "width": 97, "height": 65},
    "rooms": {"kind": "rooms", "width": 97, "height": 65},
    "small": {"kind": "maze", "width": 49, "height": 33, "spacing_cells": 4, "chambers_percent": 10},
}


def lasts(scenario, settings, seed):
    world = Simulation(scenario, seed, settings={"ruleset": "living", **settings})
    world.step(40 * MINUTE_TICKS)
    before = world.metrics()
    world.step(20 * MINUTE_TICKS)
    now = world.metrics()
    return (
        now["family.slime"] > now["family.beetle"] > now["family.lizardman"] > 0
        and all(now[births] > before[births] for births in BIRTHS)
        and now["nutrient.lost"] * 100 < now["nutrient.initial"]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help="default: garden, and its soil and creatures on other maps")
    parser.add_argument("--seeds", type=seed_range, default="1001..1050", help="default: %(default)s")
    options = parser.parse_args()
    worlds = {name: (name, {}) for name in options.scenarios or ["garden"]}
    if not options.scenarios:
        worlds |= {name: ("garden", {"map.generate": each}) for name, each in GENERATORS.items()}
    is_short = False
    with Pool() as pool:
        for name, world in worlds.items():
            count = sum(pool.starmap(lasts, [(*world, seed) for seed in options.seeds]))
            print(f"{name}: {count} of {len(options.seeds)}", flush=True)
            is_short |= count < 0.9 * len(options.seeds)
    sys.exit(1 if is_short else 0)


if __name__ == "__main__":
    main()
