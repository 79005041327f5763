"""Aseprite's own files, written chunk by chunk as its specification has them."""

import struct
import zlib
from pathlib import Path
from typing import Any, Optional, Sequence

import numpy as np

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64  # a layer's flags
IMAGE, GROUP, TILEMAP = range(3)  # its type
LAYER_OPACITY, BLENDED_GROUPS = 1, 2  # the header's flags
X_FLIP, Y_FLIP, DIAGONAL_FLIP = 1 << 31, 1 << 30, 1 << 29
DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"]


def text(value: str) -> bytes:
    return struct.pack("<H", len(value.encode())) + value.encode()


def chunk(kind: int, content: bytes) -> bytes:
    return struct.pack("<IH", len(content) + 6, kind) + content


def layer(flags: int = VISIBLE, kind: int = IMAGE, level: int = 0, mode: int = 0,
          opacity: int = 255, tileset_id: int = 0) -> bytes:
    fields = struct.pack("<3H4xHB3x", flags, kind, level, mode, opacity) + text("Ink")
    return chunk(0x2004, fields + struct.pack("<I", tileset_id) * (kind == TILEMAP))


def any_cel(index: int, kind: int, content: bytes, at: tuple[int, int] = (0, 0), opacity: int = 255,
            z_index: int = 0) -> bytes:
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, *at, opacity, kind, z_index) + content)


def cel(index: int, pixels: np.ndarray, raw: bool = False, **fields: Any) -> bytes:
    content = pixels.astype(np.uint8).tobytes()
    size = struct.pack("<HH", pixels.shape[1], pixels.shape[0])
    return any_cel(index, 0 if raw else 2, size + (content if raw else zlib.compress(content)),
                   **fields)


def linked_cel(index: int, frame: int, **fields: Any) -> bytes:
    return any_cel(index, 1, struct.pack("<H", frame), **fields)


def tilemap_cel(index: int, tiles: Any, **fields: Any) -> bytes:
    tiles = np.array(tiles, "<u4")
    head = struct.pack("<3H4I10x", tiles.shape[1], tiles.shape[0], 32, DIAGONAL_FLIP - 1, X_FLIP,
                       Y_FLIP, DIAGONAL_FLIP)
    return any_cel(index, 3, head + zlib.compress(tiles.tobytes()), **fields)


def tileset(tiles: Sequence[np.ndarray], tileset_id: int = 0, flags: int = 6,
            count: Optional[int] = None) -> bytes:
    packed = zlib.compress(np.vstack(tiles).astype(np.uint8).tobytes())
    head = struct.pack("<3I2Hh14x", tileset_id, flags, count or len(tiles), tiles[0].shape[1],
                       tiles[0].shape[0], 1)
    return chunk(0x2023, head + text("Tiles") + struct.pack("<I", len(packed)) + packed)


def palette(colours: np.ndarray, first: int = 0, size: int = 256) -> bytes:
    """Every second colour has a name."""
    entries = [struct.pack("<H4B", number % 2, *colour) + text("Teal") * (number % 2)
               for number, colour in enumerate(colours)]
    return chunk(0x2019,
                 struct.pack("<3I8x", size, first, first + len(colours) - 1) + b"".join(entries))


def old_palette(colours: np.ndarray, bits: int = 8) -> bytes:
    levels = (colours[:, :3] >> 8 - bits).astype(np.uint8).tobytes()
    return chunk(4 if bits == 8 else 0x11, struct.pack("<HBB", 1, 0, len(colours) % 256) + levels)


def tags(*items: dict[str, Any]) -> bytes:
    """Each is as in the JSON: see aseprite.tag()."""
    return chunk(0x2018, struct.pack("<H8x", len(items)) + b"".join(
        struct.pack("<HHBH10x", item["from"], item["to"], DIRECTIONS.index(item["direction"]),
                    int(item.get("repeat", 0))) + text(item["name"]) for item in items))


def save(path: Path, *frames: Sequence[bytes], size: tuple[int, int] = (12, 10), bits: int = 32,
         flags: int = LAYER_OPACITY, transparent: int = 0, durations: Sequence[int] = (),
         ratio: tuple[int, int] = (1, 1)) -> Path:
    """A frame is a list of chunks. One with no duration gets the header's 70 ms."""
    body = b"".join(
        struct.pack("<I3H2xI", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks),
                    durations[number] if durations else 0, len(chunks)) + b"".join(chunks)
        for number, chunks in enumerate(frames))
    header = struct.pack("<I5HIH8xB3xH2B", 128 + len(body), 0xA5E0, len(frames), *size, bits, flags,
                         70, transparent, 0, *ratio)
    path.write_bytes(header.ljust(128, b"\0") + body)
    return path


def save_animation(path: Path, images: Sequence[np.ndarray], *chunks: bytes, **header: Any) -> Path:
    """One layer, with `chunks` in the first frame."""
    frames = [[cel(0, image)] for image in images]
    return save(path, [layer(), *chunks, *frames[0]], *frames[1:], size=images[0].shape[1::-1],
                **header)
