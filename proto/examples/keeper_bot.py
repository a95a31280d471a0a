#!/usr/bin/env python3
"""A keeper that plays `campaign` on a running server or in this process, with only the keeper's commands.

It digs a ladder, whose rungs trap slimes that enrich the soil. When heroes come near a rich block, it digs that.
"""

import argparse
import http.client
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

# Where the package is not installed, the checkout's will do.
sys.path += [str(Path(__file__).resolve().parents[2] / folder) for folder in ("build/python", "proto/python")]

import undercroft
from undercroft import ApiError, Json, Server, World

TICKS_PER_SECOND = 20
RUNG_REACH_CELLS = 4
RUNG_GAP_CELLS = 4
AMBUSH_CELLS = 3
SPARE_DIG_POWER = 25
WANTED_WISPS = 5
WANTED_FAMILIES = ("lizardman", "witch", "dragon")

Keeper = Callable[[Json], list[Json]]


class Block(NamedTuple):
    x: int
    y: int
    nutrient: int
    mana: int

    def holds_wisp(self) -> bool:
        return self.nutrient < self.mana < 10

    def holds_fighter(self) -> bool:
        """A witch or a dragon, or else a lizardman."""
        return self.mana >= 10 if self.mana > self.nutrient else self.nutrient >= 17


def command(op: str, x: int, y: int) -> Json:
    return {"op": op, "x": x, "y": y}


def diggable_blocks(ground: Json) -> list[Block]:
    rows, width = ground["rows"], ground["width"]
    floor = [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph == "."]
    beside = {(x + dx, y + dy) for x, y in floor for dx, dy in ((0, -1), (0, 1), (1, 0), (-1, 0))}
    return [
        Block(x, y, ground["nutrient"][y * width + x], ground["mana"][y * width + x])
        for x, y in sorted(beside)
        if 0 <= x < width and 0 <= y < len(rows) and rows[y][x] == "#"
    ]


def dig_ladder(state: Json) -> Iterator[Json]:
    """A shaft meets each rung short of its end, so a slime that turns into a rung stays there."""
    x, y = state["game"]["entrance"]
    left, right = x - RUNG_REACH_CELLS, x + RUNG_REACH_CELLS
    while y + RUNG_GAP_CELLS < state["height"] - 1:
        shaft = [(x, y + down) for down in range(1, RUNG_GAP_CELLS + 1)]
        y += RUNG_GAP_CELLS
        rung = [(column, y) for column in (*range(x + 1, right + 1), *range(x - 1, left - 1, -1))]
        yield from (command("dig", *cell) for cell in shaft + rung if state["map"]["rows"][cell[1]][cell[0]] == "#")
        x = left + 1 if x == right - 1 else right - 1
    yield command("place_king", x, y)


def prepare(state: Json) -> Iterator[Json]:
    """Wisps gather the mana that heroes left. Dig power that no ambush needs buys upgrades."""
    if state["metrics"]["population.wisp"] < WANTED_WISPS:
        wisps = [block for block in diggable_blocks(state["map"]) if block.holds_wisp()]
        yield from (command("dig", block.x, block.y) for block in wisps[:1])
    game = state["game"]
    offers = [each for each in game["upgrades"] if each["family"] in WANTED_FAMILIES and each["cost"] is not None]
    cheapest = min(offers, key=lambda offer: offer["cost"], default=None)
    if cheapest and cheapest["cost"] + SPARE_DIG_POWER <= game["dig_power"]:
        yield {"op": "upgrade", "family": cheapest["family"]}


def ambush(state: Json) -> Iterator[Json]:
    """A monster starves once it is out, so it stays in its block until a hero is near."""
    yield from (command("poke", each["x"], each["y"]) for each in state["creatures"] if each["species"] == "corpse")
    for block in filter(Block.holds_fighter, diggable_blocks(state["map"])):
        if any(abs(hero["x"] - block.x) + abs(hero["y"] - block.y) <= AMBUSH_CELLS for hero in state["game"]["heroes"]):
            yield command("dig", block.x, block.y)


def decide(state: Json) -> list[Json]:
    if state["game"]["king"] is None:
        return list(dig_ladder(state))
    return list(ambush(state) if state["game"]["wave_active"] else prepare(state))


def play(world: "World | undercroft.Simulation", keeper: Keeper, speed: float = 0) -> Json:
    """Takes a turn every 2 seconds of a wave, and every 20 between waves. Gives the last state."""
    started = time.monotonic()
    while (state := world.state())["game"]["outcome"] == "undecided":
        game = state["game"]
        ticks = 40 if game["wave_active"] else min(400, game["next_wave_tick"] - state["tick"])
        commands = keeper(state)
        if not speed:
            world.step(ticks, commands)
            continue
        for tick in range(ticks):
            now = world.step(1, commands if tick == 0 else [])["tick"]
            time.sleep(max(0, started + now / (TICKS_PER_SECOND * speed) - time.monotonic()))
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default="http://127.0.0.1:8080", help="the server (default: %(default)s)")
    parser.add_argument("--token", default=os.environ.get("UNDERCROFT_TOKEN"), help="default: $UNDERCROFT_TOKEN")
    parser.add_argument("--local", action="store_true", help="play in this process, with no server")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speed", type=float, default=0, help="a multiple of real time, to watch (default: flat out)")
    options = parser.parse_args()
    if not options.speed >= 0:
        parser.error("--speed must be 0 or more")
    if options.local:
        state = play(undercroft.Simulation("campaign", options.seed), decide, options.speed)
    else:
        try:
            world = World.create(Server(options.url, options.token), "campaign", options.seed)
            print(f"Watch at {world.watch_link()}", flush=True)
            state = play(world, decide, options.speed)
        except (ApiError, OSError, ValueError, http.client.HTTPException) as error:
            sys.exit(f"{options.url}: {error}")
    print(f"{state['game']['outcome']} in wave {state['game']['wave']}, by tick {state['tick']}")


if __name__ == "__main__":
    main()
