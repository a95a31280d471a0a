"""What the example keepers share: reading the dungeon, husbandry, and playing at a person's pace."""

import argparse
import http.client
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

# Where the package is not installed, the checkout's will do.
sys.path += [str(Path(__file__).resolve().parents[2] / folder) for folder in ("build/python", "proto/python")]

import undercroft
from undercroft import ApiError, Json, Server, World

TICKS_PER_SECOND = 20
COMMAND_TICKS = 10
WAVE_TURN_TICKS = 60
QUIET_TURN_TICKS = 300

Cell = tuple[int, int]
Keeper = Callable[[Json], Iterable[Json]]


class Block(NamedTuple):
    x: int
    y: int
    nutrient: int
    mana: int

    def releases(self) -> str | None:
        if self.mana > self.nutrient:
            return ("wisp", "witch", "dragon")[(self.mana >= 10) + (self.mana >= 17)]
        return ("slime", "larva", "lizardman")[(self.nutrient >= 10) + (self.nutrient >= 17)] if self.nutrient else None


def command(op: str, x: int, y: int) -> Json:
    return {"op": op, "x": x, "y": y}


def diggable_blocks(state: Json) -> list[Block]:
    ground = state["map"]
    rows, width = ground["rows"], ground["width"]
    floor = [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph != "#"]
    beside = {(x + dx, y + dy) for x, y in floor if rows[y][x] != "X" for dx, dy in ((0, -1), (0, 1), (1, 0), (-1, 0))}
    return [
        Block(x, y, ground["nutrient"][y * width + x], ground["mana"][y * width + x])
        for x, y in sorted(beside)
        if 0 <= x < width and 0 <= y < len(rows) and rows[y][x] == "#"
    ]


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells after `start`, along a row or a column, as far as `end`."""
    (x, y), (to_x, to_y) = start, end
    dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
    return [(x + dx * step, y + dy * step) for step in range(1, abs(to_x - x) + abs(to_y - y) + 1)]


class Ladder(NamedTuple):
    """A shaft meets each rung short of its end, so a slime that turns into a rung stays there and farms it."""

    rungs: int
    reach_cells: int
    gap_cells: int
    nest_cells: int

    def cells(self, entrance: Cell) -> Iterator[Cell]:
        middle, y = entrance
        x = middle
        for rung in range(self.rungs):
            side = 1 if rung % 2 == 0 else -1
            yield from line((x, y), (x, y + self.gap_cells))
            y += self.gap_cells
            yield from line((x, y), (middle + side * self.reach_cells, y))
            yield from line((x, y), (middle - side * self.reach_cells, y))
            yield from line((middle - 1, y + 1), (middle - 1 + self.nest_cells, y + 1))
            x = middle + side * (self.reach_cells - 2)

    def place_king(self, state: Json, rung: int) -> Iterator[Json]:
        """In the middle of that rung, counted from 1, or of the last one above it that is dug so far."""
        x, y = state["game"]["entrance"]
        rows = [y + each * self.gap_cells for each in range(min(rung, self.rungs) + 1)]
        throne = [x, max(row for row in rows if state["map"]["rows"][row][x] != "#")]
        if throne[1] != y and throne != state["game"]["king"]:
            yield command("place_king", *throne)


def dig_out(state: Json, plan: Iterable[Cell], spare: int) -> Iterator[Json]:
    """The next cells of the plan, with all the dig power but the spare."""
    undug = (cell for cell in dict.fromkeys(plan) if state["map"]["rows"][cell[1]][cell[0]] == "#")
    return (command("dig", *cell) for cell in islice(undug, max(0, state["game"]["dig_power"] - spare)))


def dig_near(state: Json, heroes: Iterable[Json], cells: int, wanted: Callable[[Block], bool]) -> Iterator[Json]:
    """The wanted blocks within so many cells of those heroes."""
    places = [(hero["x"], hero["y"]) for hero in heroes]
    for block in filter(wanted, diggable_blocks(state) if places else ()):
        if any(abs(x - block.x) + abs(y - block.y) <= cells for x, y in places):
            yield command("dig", block.x, block.y)


def poke_all(state: Json, *species: str) -> Iterator[Json]:
    return (command("poke", each["x"], each["y"]) for each in state["creatures"] if each["species"] in species)


def upgrade(state: Json, families: Iterable[str], spare: int) -> Iterator[Json]:
    """The cheapest level, if it leaves the spare dig power."""
    game = state["game"]
    offers = [each for each in game["upgrades"] if each["family"] in families and each["cost"] is not None]
    cheapest = min(offers, key=lambda offer: offer["cost"], default=None)
    if cheapest and cheapest["cost"] + spare <= game["dig_power"]:
        yield {"op": "upgrade", "family": cheapest["family"]}


class Stock(NamedTuple):
    """Release `species` while its family has fewer than `wanted`, if its prey's has at least `food`."""

    species: str
    family: str
    wanted: int
    prey: str = "slime"
    food: int = 0


def restock(state: Json, stocks: Iterable[Stock]) -> Iterator[Json]:
    """One for each level that is short, from the block with the most of its prey near by."""
    blocks = diggable_blocks(state)
    for stock in stocks:
        counts = state["metrics"]
        if counts[f"family.{stock.family}"] >= stock.wanted or counts[f"family.{stock.prey}"] < stock.food:
            continue
        prey = [each for each in state["creatures"] if each["species"] == stock.prey]
        sites = [
            (sum(abs(each["x"] - block.x) + abs(each["y"] - block.y) <= 5 for each in prey), block)
            for block in blocks
            if block.releases() == stock.species
        ]
        if sites:
            yield command("dig", *max(sites)[1][:2])


def play(world: "World | undercroft.Simulation", keeper: Keeper, speed: float = 0, until_tick: int = 72_000) -> Json:
    """Looks every 15 seconds, or during a wave every 3 and then gives two commands a second. Gives the last state."""
    started = time.monotonic()

    def step(ticks: int, commands: list[Json]) -> None:
        if not speed:
            world.step(ticks, commands)
            return
        for tick in range(ticks):
            now = world.step(1, commands if tick == 0 else [])["tick"]
            time.sleep(max(0, started + now / (TICKS_PER_SECOND * speed) - time.monotonic()))

    while (state := world.state())["game"]["outcome"] == "undecided" and state["tick"] < until_tick:
        game = state["game"]
        if not game["wave_active"]:
            until_wave = (game["next_wave_tick"] or until_tick) - state["tick"]
            step(max(1, min(QUIET_TURN_TICKS, until_wave)), list(keeper(state)))
            continue
        commands = list(islice(keeper(state), WAVE_TURN_TICKS // COMMAND_TICKS))
        for each in commands:
            step(COMMAND_TICKS, [each])
        step(WAVE_TURN_TICKS - COMMAND_TICKS * len(commands), [])
    return state


def main(keeper: Keeper, description: str | None) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--url", default="http://127.0.0.1:8080", help="the server (default: %(default)s)")
    parser.add_argument("--token", default=os.environ.get("UNDERCROFT_TOKEN"), help="default: $UNDERCROFT_TOKEN")
    parser.add_argument("--local", action="store_true", help="play in this process, with no server")
    parser.add_argument("--scenario", default="campaign", help="or endless (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speed", type=float, default=0, help="a multiple of real time, to watch (default: flat out)")
    options = parser.parse_args()
    if not options.speed >= 0:
        parser.error("--speed must be 0 or more")
    if options.local:
        try:
            simulation = undercroft.Simulation(options.scenario, options.seed)
        except (ApiError, OSError) as error:
            sys.exit(str(error))
        state = play(simulation, keeper, options.speed)
    else:
        try:
            world = World.create(Server(options.url, options.token), options.scenario, options.seed)
            print(f"Watch at {world.watch_link()}", flush=True)
            state = play(world, keeper, options.speed)
        except (ApiError, OSError, ValueError, http.client.HTTPException) as error:
            sys.exit(f"{options.url}: {error}")
    print(f"{state['game']['outcome']} in wave {state['game']['wave']}, by tick {state['tick']}")
