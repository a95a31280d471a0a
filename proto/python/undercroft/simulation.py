"""A world in this process."""

import json
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from undercroft import _core
from undercroft.documents import Json, ScenarioSource, read_scenario, to_json
from undercroft.errors import Invalid

_FARTHEST_CELL = 1 << 20


class Simulation:
    """The same scenario, seed and commands give the same world as on the command line or a server, bit for bit.

    `scenario` is a built-in name, a path or a dict. `settings` changes it as `--set` does, as in
    `{"rules.species.slime.hp": 20}`. `planes` names what `observe` gives. Long calls release the GIL; a simulation is
    for one thread at a time.
    """

    def __init__(
        self,
        scenario: ScenarioSource,
        seed: int | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
        planes: Sequence[str] | None = None,
    ) -> None:
        source, text = read_scenario(scenario)
        changes = [(path, to_json(value)) for path, value in (settings or {}).items()]
        self._scenario = _core.Scenario(_core.built_in(source) if text is None else text, source, changes)
        self._game = _core.Game(self._scenario, seed, planes)
        self.planes = tuple(self._game.planes())
        self.shape = (len(self.planes), *self._game.size())

    @property
    def tick(self) -> int:
        return self._game.tick()

    @property
    def last_tick(self) -> int:
        """The scenario's `ticks`: where a run of it ends, unless an outcome comes first. `step` can go further."""
        return self._scenario.ticks()

    @property
    def seed(self) -> int:
        """The one that it started from."""
        return self._game.seed()

    @property
    def outcome(self) -> str:
        return self._game.outcome()

    @property
    def hash(self) -> str:
        """Of the whole state. It costs a pass over the map and the creatures."""
        return self._game.hash()

    def step(self, ticks: int = 1, commands: Iterable[Mapping[str, Any]] = ()) -> Json:
        """Gives the commands, then runs the ticks. A refused command changes nothing; `results` says why."""
        if ticks < 0:
            raise Invalid("step: /ticks: must be 0 or more", [{"pointer": "/ticks", "message": "must be 0 or more"}])
        results = self._game.apply_all(to_json(list(commands))) if commands else []
        self._game.step(ticks)
        return {"tick": self._game.tick(), "results": results}

    def apply(self, command: Mapping[str, Any]) -> Json:
        """Gives a command such as `{"op": "dig", "x": 3, "y": 4}`. Raises `Refused` or `Invalid`."""
        return self._game.apply(to_json(command))

    def observe(self, region: Sequence[int] | None = None) -> NDArray[np.int32]:
        """A new array, indexed by plane, y and x. `region` is x, y, width and height, and may reach off the map."""
        if region is None:
            out = np.empty(self.shape, np.int32)
        elif len(region) == 4 and min(region[2:]) > 0 and max(map(abs, region)) <= _FARTHEST_CELL:
            out = np.empty((self.shape[0], region[3], region[2]), np.int32)
        else:
            raise Invalid(f"a region is x, y, width and height, and has at least one cell, not {region}")
        self._game.observe(out, region)
        return out

    def state(self) -> Json:
        """What `GET W/state` gives."""
        return self._game.state()

    def rules(self) -> Json:
        return self._game.rules()

    def metrics(self) -> Json:
        return self._game.metrics()

    def metric(self, name: str) -> int | str:
        """One metric, for much less than all of them cost."""
        return self._game.metric(name)

    def events(self, types: Sequence[str] | None = None, from_tick: int | None = None) -> list[Json]:
        """The events since the last call, or from a tick on. They are recomputed, which costs those ticks again."""
        events: list[Json] = json.loads(self._game.events([types] if isinstance(types, str) else types, from_tick))
        return events

    def commands(self) -> list[Json]:
        """Those that were accepted so far, as a scenario's `commands` lists them."""
        return self._game.commands()

    def copy(self, seed: int | None = None) -> "Simulation":
        """Goes on exactly as this one does or, with a seed, draws other random numbers from here on."""
        other = self._with(self._game.copy())
        if seed is not None:
            other.apply({"op": "reseed", "seed": seed})
        return other

    def restart(self, seed: int | None = None) -> "Simulation":
        """A new run of the same scenario, without loading it again."""
        return self._with(_core.Game(self._scenario, seed, self.planes))

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Writes the run so far as a file that `undercroft view` opens. An old one stays until this is whole."""
        target = Path(path)
        if target.is_file() and target.stat().st_size > 0 and not _core.is_recording(_head_of(target)):
            raise FileExistsError(f"{target} is not a recording, so it is not replaced")
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(self._game.record())
            draft.replace(target)

    def _with(self, game: _core.Game) -> "Simulation":
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__, _game=game)
        return other

    def __copy__(self) -> "Simulation":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Simulation":
        return self.copy()


def _head_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(64)
