"""Lets the command line's tools for balancing run a keeper that is written in Python."""

import json
import os
import sys
from collections.abc import Callable, Sequence

from undercroft.simulation import Simulation


def serve_keeper(play: Callable[[Simulation], object], *, planes: Sequence[str] | None = None) -> None:
    """Calls `play` on a new world for each run that `--keeper` asks for. What the program prints goes to stderr.

    The run is measured up to its outcome or the world's `last_tick`, however early `play` stops. A `play` that goes on
    in a copy of the world must return that copy.
    """
    if sys.stdin.isatty():
        sys.exit(f'This is a keeper. Try: undercroft sweep SCENARIO --keeper "python3 {sys.argv[0]}" --out FOLDER')
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as answers:
        # A print that looks like JSON must not be taken for an answer, even one from a compiled library.
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        for line in sys.stdin:
            job = json.loads(line)
            world = Simulation(job["scenario"], job["seed"], planes=planes)
            returned = play(world)
            played = returned if isinstance(returned, Simulation) else world
            sys.stdout.flush()
            answer = {"commands": played.commands(), "tick": played.tick, "hash": played.hash}
            print(json.dumps(answer), file=answers, flush=True)
