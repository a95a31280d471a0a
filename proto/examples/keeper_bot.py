#!/usr/bin/env python3
"""A keeper that plays `campaign` on a running server or in this process, with only the keeper's commands.

It digs a ladder of slime farms with a nest at each rung, releases each level of both chains once there is food for it,
and leaves the fighting to what grows up there. The rungs behind the king are where that recovers.
"""

from collections.abc import Iterator

from keeping import Ladder, Stock, dig_out, main, poke_all, restock, upgrade

from undercroft import Json

LADDER = Ladder(rungs=11, reach_cells=13, gap_cells=3, nest_cells=3)
KING_RUNG = 8
SPARE_DIG_POWER = 12
STOCKS = (
    Stock("larva", "beetle", wanted=12, food=40),
    Stock("lizardman", "lizardman", wanted=2, prey="beetle", food=14),
    Stock("wisp", "wisp", wanted=3),
    Stock("witch", "witch", wanted=5),
)


def decide(state: Json) -> Iterator[Json]:
    if state["game"]["wave_active"]:
        yield from poke_all(state, "torch")
        return
    yield from restock(state, STOCKS)
    digs = list(dig_out(state, LADDER.cells(state["game"]["entrance"]), SPARE_DIG_POWER))
    yield from digs or upgrade(state, ("lizardman", "witch"), SPARE_DIG_POWER)
    yield from LADDER.place_king(state, KING_RUNG)


if __name__ == "__main__":
    main(decide, __doc__)
