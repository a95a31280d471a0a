"""A copy of a server's world, kept up to date from its stream."""

import json
from collections.abc import Iterator, Mapping
from typing import Self

from undercroft.documents import Json
from undercroft.errors import ApiError

_TERRAINS = {"X": "bedrock", "#": "soil", "_": "crawlway", ".": "floor"}


class Mirror:
    """After each frame, holds what `GET W/state` gives at the same `seq`, within the region.

    `creatures` is by id, and `cells` by (x, y). Iterating waits for each frame, applies it, and gives its events.
    """

    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        import websocket

        self.hello: Json = {}
        self.status: Json = {}
        self.game: Json = {}
        self.creatures: dict[int, Json] = {}
        self.cells: dict[tuple[int, int], Json] = {}
        self.seq = self.tick = -1
        try:
            self._socket = websocket.create_connection(url, header=dict(headers), suppress_origin=True)
        except websocket.WebSocketBadStatusException as error:
            raise ApiError(f"{error.status_code}: the server did not open the stream") from error
        while self.seq < 0:
            self._receive()
            if self.seq < 0 and self.hello.get("needs_region") and "region=" not in url:
                self.close()
                raise ApiError("this map is too large to watch whole; give a region", "region_too_large")

    def __iter__(self) -> Iterator[list[Json]]:
        while self._socket.connected:
            if (events := self._receive()) is not None:
                yield events

    def wait_for(self, seq: int) -> list[Json]:
        """Reads frames until it has caught up with an answer's `seq`, and gives their events."""
        events: list[Json] = []
        while self.seq < seq:
            events += self._receive() or []
        return events

    def close(self) -> None:
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read(self) -> Json:
        text = self._socket.recv()
        if not text:
            raise ApiError("the server closed the stream", "stream_ended")
        message: Json = json.loads(text)
        return message

    def _receive(self) -> list[Json] | None:
        """Gives a frame's events, or None for a message that is not a frame."""
        parts = [self._read()]
        while parts[-1].get("more"):
            parts.append(self._read())
        kind = parts[0]["type"]
        if kind == "hello":
            self.hello = {**parts[0], "species": [each for part in parts for each in part["species"]]}
        elif kind == "status":
            self.status = parts[0]
        elif kind in ("snapshot", "delta"):
            if kind == "snapshot":
                self.creatures.clear()
                self.cells.clear()
            for part in parts:
                self._apply(part)
            return [event for part in parts for event in part.get("events", [])]
        return None

    def _apply(self, part: Json) -> None:
        self.seq, self.tick, self.game = part["seq"], part["tick"], part["game"]
        self.creatures.update((creature["id"], creature) for creature in part["creatures"])
        for gone in part.get("removed", []):
            self.creatures.pop(gone, None)
        self.cells.update(((cell["x"], cell["y"]), cell) for cell in part.get("cells", []))
        self.cells.update(((cell["x"], cell["y"]), cell) for cell in cells_of(part.get("map")))


def cells_of(ground: Json | None) -> Iterator[Json]:
    """The cells of a state's or a snapshot's `map`, as a delta spells them."""
    if not ground:
        return
    for index, glyph in enumerate("".join(ground["rows"])):
        y, x = divmod(index, ground["width"])
        yield {
            "x": ground["x"] + x,
            "y": ground["y"] + y,
            "terrain": _TERRAINS[glyph],
            "nutrient": ground["nutrient"][index],
            "mana": ground["mana"][index],
            "lichen": ground["lichen"][index] if ground["lichen"] else -1,
        }
