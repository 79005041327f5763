"""The probe (see probe.c), Tiled's own renderer, and the rule for when a picture is right."""

import json
import math
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Iterator, Union
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from harness import BUILD, fail_with_pictures
from harness.command import run, user_environment
from harness.pictures import Picture

PROBE = BUILD / "content" / "probe"
EXIT_REFUSED = 2
FOREGROUND = 4  # a plane's flag
MARGIN = 8  # around a font's text


def bake(*arguments: Union[str, Path], text: str = "") -> SimpleNamespace:
    """The probe's description. Each asset also has its `indices`, `palette` and `picture`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        described = json.loads(run(PROBE, *arguments, cwd=folder,
                                   env=user_environment(PROBE_TEXT=text)).stdout)
        palettes = np.fromfile(folder / "palettes", np.uint8).reshape(-1, 256, 3)
        assets = [SimpleNamespace(**fields) for fields in described["assets"]]
        for number, asset in enumerate(assets):
            pixels = np.fromfile(folder / f"{number}.pixels", np.uint8)
            asset.indices = pixels.reshape(asset.height, asset.width)
            asset.palette = palettes[asset.group]
            asset.picture = asset.palette[asset.indices]
        return SimpleNamespace(assets=assets, report=described["report"],
                               pack=(folder / "pack").read_bytes())


def bake_one(*arguments: Union[str, Path]) -> Any:
    return bake(*arguments).assets[0]


def draw_text(text: str, *arguments: Union[str, Path]) -> Any:
    """The first asset, a font, whose `ink` is the text's measured area."""
    baked = bake(*arguments, text=text)
    asset = baked.assets[0]
    asset.ink = asset.indices[MARGIN:-MARGIN, MARGIN:-MARGIN]
    asset.report, asset.others = baked.report, baked.assets[1:]
    return asset


def play(path: Path, *calls: list[Any]) -> Any:
    """The results of calls on the map's world: see probe_logic.c."""
    path.with_suffix(".calls").write_text(json.dumps(calls))
    return bake_one("--game", "--calls", path.with_suffix(".calls"), path).results


def play_sound(*arguments: Union[str, Path]) -> SimpleNamespace:
    """The first sound's description, with each tier's frames. With --ticks, the sound repeats."""
    with tempfile.TemporaryDirectory() as name:
        described = json.loads(run(PROBE, *arguments, cwd=name).stdout)
        tiers = {tier: np.fromfile(f"{name}/0.{tier}", np.int16).reshape(-1, 2).astype(float)
                 for tier in ("base", "sse2")}
        return SimpleNamespace(**described["assets"][0], **tiers, report=described["report"],
                               size=Path(name, "pack").stat().st_size)


def solid_pixels(path: Path, x: int, y: int, width: int, height: int) -> np.ndarray:
    text, = play(path, ["pixels", x, y, width, height])
    return np.array(list(text)).reshape(height, width) == "1"


def refusal(*arguments: Union[str, Path]) -> str:
    """The one line with which the files are refused."""
    with tempfile.TemporaryDirectory() as folder:
        result = run(PROBE, *arguments, cwd=folder, check=False)
    assert result.returncode == EXIT_REFUSED, result.stderr
    assert result.stderr.count("\n") == 1, result.stderr
    return result.stderr


def run_tiled(*command: Union[str, Path], home: Path) -> None:
    folders = {f"XDG_{kind}": str(home) for kind in ("RUNTIME_DIR", "CONFIG_HOME", "DATA_HOME")}
    run(*command, env=user_environment(QT_QPA_PLATFORM="offscreen", **folders))


def export(path: Path, output: Path) -> Path:
    """The map as Tiled saves it in the format of `output`."""
    run_tiled("tiled", "--export-map", "json" if output.suffix == ".json" else "tmx", path, output,
              home=output.parent)
    return output


def draw_with_tiled(document: ElementTree.ElementTree, beside: Path) -> Image.Image:
    copy, output = beside.with_suffix(".reference.tmx"), beside.with_suffix(".reference.png")
    document.write(copy)
    run_tiled("tmxrasterizer", "--no-smoothing", copy, output, home=beside.parent)
    with Image.open(output) as drawn:
        return drawn.convert("RGBA")


def layers_in(parent: ElementTree.Element, x: float = 0, y: float = 0) -> Iterator[
        tuple[ElementTree.Element, float, float]]:
    """Each layer, with the sum of its own offset and its groups'."""
    for child in parent:
        offset = x + float(child.get("offsetx", 0)), y + float(child.get("offsety", 0))
        if child.tag == "group":
            yield from layers_in(child, *offset)
        elif child.tag in ("layer", "objectgroup", "imagelayer"):
            yield child, *offset


def rasterize(path: Path, background: str = "black") -> Picture:
    """A TMX map as tmxrasterizer draws it, on a world's canvas: the grid, enlarged by every
    layer's offset.

    That is tmxrasterizer 1.8's own canvas. Later ones heed only the offsets of tile layers, so each
    other layer gets an empty tile layer with its offset. They also grow the canvas to hold image
    layers, so the picture is cut to the size that it has without the images."""
    document = ElementTree.parse(path)
    root = document.getroot()
    layers = list(layers_in(root))
    for layer, x, y in layers:
        if layer.tag != "layer":
            ElementTree.SubElement(root, "layer", width="1", height="1", offsetx=str(x),
                                   offsety=str(y))
    drawn = draw_with_tiled(document, path)

    images = [each for each in layers if each[0].tag == "imagelayer"]
    left = math.ceil(max([0] + [-x for layer, x, _ in images if layer.get("repeatx") != "1"]))
    top = math.ceil(max([0] + [-y for layer, _, y in images if layer.get("repeaty") != "1"]))
    for layer, _, _ in images:
        layer.clear()
        layer.tag = "objectgroup"
    width, height = draw_with_tiled(document, path).size if images else drawn.size
    if drawn.size != (width, height):
        assert root.get("infinite") != "1", "`left` and `top` are for a grid that starts at 0"
        drawn = drawn.crop((left, top, left + width, top + height))
    ground = Image.new("RGBA", drawn.size, background)
    return np.asarray(Image.alpha_composite(ground, drawn))[..., :3] >> 2


def count_colours(picture: Picture) -> int:
    return len(np.unique(picture.astype(np.int32) @ [1 << 16, 1 << 8, 1]))


def assert_right(expected: Picture, actual: Picture, colours: int) -> None:
    """`colours` counts those of the whole reference, of which `expected` may be a part."""
    if expected.shape != actual.shape:
        fail_with_pictures(expected, actual, f"the shape is {actual.shape}, not {expected.shape}")
    error = expected.astype(int) - actual
    if colours <= 240:
        wrong = (abs(error) > 1).any(axis=2).mean()
        if wrong > 0.001:
            fail_with_pictures(expected, actual, f"{wrong:.2%} of the pixels are wrong")
    elif error.any():
        psnr = 10 * np.log10(63 ** 2 / (error ** 2).mean())
        if psnr < (40 if colours <= 2000 else 32):
            fail_with_pictures(expected, actual, f"the PSNR is {psnr:.1f} dB")


def assert_like(expected: Picture, actual: Picture) -> None:
    """assert_right(), for a whole reference."""
    assert_right(expected, actual, count_colours(expected))
