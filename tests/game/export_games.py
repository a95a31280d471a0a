#!/usr/bin/env python3
"""Has the example bot play `campaign` on a server that this script starts, and saves each game as a scenario."""

import argparse
import sys
from pathlib import Path

sys.path += [str(Path(__file__).parents[2] / folder) for folder in ("proto/examples", "tests/python")]

from keeper_bot import decide
from keeping import play
from program import own_server

from undercroft import World

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("seeds", type=int, nargs="+")
options = parser.parse_args()
options.folder.mkdir(parents=True, exist_ok=True)
with own_server() as server:
    for seed in options.seeds:
        world = World.create(server, "campaign", seed)
        play(world, decide)
        (options.folder / f"living-{seed}.json").write_bytes(server.fetch("GET", f"{world.path}/scenario"))
