"""Scenarios and commands on their way to becoming JSON."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

Json = dict[str, Any]
ScenarioSource = str | os.PathLike[str] | Mapping[str, Any]


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"JSON has nothing like {type(value).__name__}")


to_json = json.JSONEncoder(default=_plain).encode


def read_scenario(scenario: ScenarioSource) -> tuple[str, bytes | None]:
    """Gives what to call a scenario in messages, and its text. A name that is not a file's has no text."""
    if isinstance(scenario, Mapping):
        return "scenario", to_json(scenario).encode()
    path = Path(scenario)
    if isinstance(scenario, str) and path.name == scenario and path.suffix != ".json" and not path.is_file():
        return scenario, None
    return str(path), path.read_bytes()
