"""Undercroft, the dungeon simulation: in this process as `Simulation`, or on a server through `Server`.

The Gymnasium environments are in `undercroft.gym`.
"""

from typing import TYPE_CHECKING, Any

from undercroft.client import Server, World
from undercroft.documents import Json
from undercroft.errors import ApiError, Error, Invalid, Refused
from undercroft.mirror import Mirror

if TYPE_CHECKING:
    from undercroft.simulation import Simulation

__all__ = ["ApiError", "Error", "Invalid", "Json", "Mirror", "Refused", "Server", "Simulation", "World"]


def __getattr__(name: str) -> Any:
    """The client needs neither NumPy nor the compiled library, so those are loaded only for a `Simulation`."""
    if name != "Simulation":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from undercroft.simulation import Simulation

    return Simulation
