"""Keepers with no husbandry: they release a fighter only when a hero is near it."""

from typing import NamedTuple

from keeping import Ladder, dig_near, dig_out, poke_all, upgrade

CHOICES = {
    "rungs": (4, 6, 8, 9, 12),
    "reach_cells": (4, 6, 9, 14, 20, 27),
    "gap_cells": (2, 3, 4),
    "nest_cells": (0, 3, 6),
    "king_rung": (3, 5, 6, 8, 12),
    "least_nutrient": (10, 17, 25, 30),
    "least_mana": (1, 10, 17, 999),
    "ambush_cells": (1, 2, 3, 5, 8),
    "spare_dig_power": (10, 25, 50, 90),
    "upgrades": ((), ("lizardman",), ("lizardman", "witch"), ("lizardman", "witch", "dragon"), ("slime", "skeleton")),
    "raises_skeletons": (False, True),
}


class Ambusher(NamedTuple):
    """The default is the plan that wins `classic-campaign`."""

    rungs: int = 9
    reach_cells: int = 4
    gap_cells: int = 4
    nest_cells: int = 0
    king_rung: int = 12
    least_nutrient: int = 17
    least_mana: int = 10
    ambush_cells: int = 3
    spare_dig_power: int = 25
    upgrades: tuple = ("lizardman", "witch", "dragon")
    raises_skeletons: bool = True

    def __call__(self, state):
        return self.ambush(state) if state["game"]["wave_active"] else self.prepare(state)

    def prepare(self, state):
        rungs = min(self.rungs, (state["height"] - 3) // self.gap_cells)
        ladder = Ladder(rungs, self.reach_cells, self.gap_cells, self.nest_cells)
        digs = list(dig_out(state, ladder.cells(state["game"]["entrance"]), self.spare_dig_power))
        yield from digs or upgrade(state, self.upgrades, self.spare_dig_power)
        yield from ladder.place_king(state, self.king_rung)

    def ambush(self, state):
        yield from poke_all(state, "torch", "rune", *["corpse"] * self.raises_skeletons)
        yield from dig_near(state, state["game"]["heroes"], self.ambush_cells, self.is_ripe)

    def is_ripe(self, block):
        return block.mana >= self.least_mana if block.mana > block.nutrient else block.nutrient >= self.least_nutrient
