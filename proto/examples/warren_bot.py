#!/usr/bin/env python3
"""A second keeper, with another dungeon and another plan than keeper_bot.py's.

It digs a warren of loops, in which a party soon parts and a hero is met from several sides, and puts the king at its
far end. It keeps no wisps, so its magic never breeds: it digs dragons and witches anew, and raises every corpse.
"""

from collections.abc import Iterator

from keeping import Cell, Stock, command, dig_out, line, main, poke_all, restock, upgrade

from undercroft import Json

REACH_CELLS = 14
GAP_CELLS = 3
ROWS = 8
SPARE_DIG_POWER = 12
STOCKS = (
    Stock("larva", "beetle", wanted=12, food=40),
    Stock("lizardman", "lizardman", wanted=3, prey="beetle", food=14),
    Stock("dragon", "dragon", wanted=4),
    Stock("witch", "witch", wanted=3),
)


def warren(entrance: Cell) -> Iterator[Cell]:
    """Rows like courses of brick: the shafts from each meet the next between that one's own."""
    middle, y = entrance
    shafts = [middle]
    for row in range(ROWS):
        for x in shafts:
            yield from line((x, y), (x, y + GAP_CELLS))
        y += GAP_CELLS
        yield from line((shafts[0], y), (middle + REACH_CELLS, y))
        yield from line((shafts[0], y), (middle - REACH_CELLS, y))
        shafts = [middle - 9, middle + 9] if row % 2 == 0 else [middle - 3, middle + 3]
        for x in shafts:
            yield from ((x + 1, y + 1), (x - 1, y + 1))


def decide(state: Json) -> Iterator[Json]:
    if state["game"]["wave_active"]:
        yield from poke_all(state, "torch", "corpse")
        return
    yield from restock(state, STOCKS)
    digs = list(dig_out(state, warren(state["game"]["entrance"]), SPARE_DIG_POWER))
    yield from digs or upgrade(state, ("lizardman", "dragon"), SPARE_DIG_POWER)
    if digs:
        yield command("place_king", digs[-1]["x"], digs[-1]["y"])


if __name__ == "__main__":
    main(decide, __doc__)
