"""Lets the command line's tools for balancing run a keeper that is written in Python."""

import contextlib
import json
import sys
from collections.abc import Callable

from undercroft.simulation import Simulation


def serve_keeper(play: Callable[[Simulation], object]) -> None:
    """Calls `play` on a new world for each run that `--keeper` asks for. What it prints goes to stderr."""
    for line in sys.stdin:
        job = json.loads(line)
        simulation = Simulation(job["scenario"], job["seed"])
        with contextlib.redirect_stdout(sys.stderr):
            play(simulation)
        played = {"commands": simulation.commands(), "tick": simulation.tick, "hash": simulation.hash}
        print(json.dumps(played), flush=True)
