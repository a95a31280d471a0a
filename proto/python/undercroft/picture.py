"""Draws a world as an array of pixels."""

import numpy as np
from numpy.typing import NDArray

from undercroft.documents import Json

_GROUND = {"X": (40, 40, 48), "#": (104, 74, 50), "_": (44, 36, 34), ".": (18, 16, 20)}
_NUTRIENT, _MANA, _LICHEN = (96, 168, 64), (96, 112, 232), (32, 72, 44)
_ENTRANCE, _KING = (120, 200, 255), (255, 208, 64)
_RICHEST_SHOWN = 20
_LONGEST_SIDE_PIXELS = 768


def picture(state: Json, rules: Json) -> NDArray[np.uint8]:
    """Rows, columns and RGB for what `state()` and `rules()` give. Richer soil is greener, or bluer with mana."""
    ground = state["map"]
    size = (ground["height"], ground["width"])
    glyphs = np.frombuffer("".join(ground["rows"]).encode(), np.uint8).reshape(size)
    cells = np.zeros((*size, 3))
    for glyph, colour in _GROUND.items():
        cells[glyphs == ord(glyph)] = colour
    for layer, colour in (("nutrient", _NUTRIENT), ("mana", _MANA)):
        share = np.minimum(np.reshape(ground[layer], (*size, 1)) / _RICHEST_SHOWN, 1) * 0.8
        cells += (np.array(colour) - cells) * share
    if ground["lichen"]:
        grown_tick = np.reshape(ground["lichen"], size)
        cells[(grown_tick >= 0) & (grown_tick <= state["tick"])] = _LICHEN

    scale = min(max(_LONGEST_SIDE_PIXELS // max(size), 1), 16)
    pixels = cells.astype(np.uint8).repeat(scale, 0).repeat(scale, 1)

    def draw(x: int, y: int, colour: tuple[int, ...], margin: int) -> None:
        left, top = (x - ground["x"]) * scale, (y - ground["y"]) * scale
        pixels[top + margin : top + scale - margin, left + margin : left + scale - margin] = colour

    for landmark, colour in (("entrance", _ENTRANCE), ("king", _KING)):
        if cell := state["game"][landmark]:
            draw(cell[0], cell[1], colour, 0)
    for creature in state["creatures"]:
        spelt = rules["species"][creature["species"]]["colour"]
        draw(creature["x"], creature["y"], tuple(bytes.fromhex(spelt[1:])), scale // 5)
    return pixels
