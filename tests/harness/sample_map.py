"""A small Tiled map whose pixels are known, for tests that are about something else."""

from pathlib import Path

import numpy as np

from .pictures import Picture, save_picture

TILE = 16
TILE_COUNT = 8


def write_tile_map(path: Path, image_name: str, tiles: np.ndarray, grid: np.ndarray) -> Picture:
    """Writes a map whose `grid` indexes the `tiles` of that image, and returns its picture."""
    rows, columns = grid.shape
    path.write_text(
        f'<map orientation="orthogonal" width="{columns}" height="{rows}"'
        f' tilewidth="{TILE}" tileheight="{TILE}">'
        f'<tileset firstgid="1" tilewidth="{TILE}" tileheight="{TILE}">'
        f'<image source="{image_name}"/></tileset>'
        f'<layer width="{columns}" height="{rows}"><data encoding="csv">'
        f'{",".join(map(str, grid.ravel() + 1))}</data></layer></map>')
    return tiles[grid].transpose(0, 2, 1, 3, 4).reshape(rows * TILE, columns * TILE, 3)


def write_sample_map(path: Path, columns: int = 22, rows: int = 14) -> Picture:
    """Writes the map, and tiles.png beside it. Returns the picture of the whole map."""
    random = np.random.default_rng(1)
    colours = random.integers(1, 64, (100, 3), np.uint8)
    tiles = colours[random.integers(0, len(colours), (TILE_COUNT, TILE, TILE))]
    grid = random.integers(0, TILE_COUNT, (rows, columns))

    path.parent.mkdir(parents=True, exist_ok=True)
    save_picture(path.with_name("tiles.png"), np.hstack(tiles))
    return write_tile_map(path, "tiles.png", tiles, grid)
