"""Runs fuzz targets from small valid files. A finding is left in build/fuzz, and fails the run."""

import argparse
import base64
import subprocess
from pathlib import Path
from typing import Sequence

import numpy as np
from PIL import Image

from tools.content import ase_files, aseprite, bitmaps, fonts, palettes, qbasic, samples
from tools.content.baking import PROBE, bake
from tools.content.maps import (ENCODINGS, chunked_layer, element, image_layer, layer, make_art,
                                properties, random_gids, save_map, tileset)
from harness import BUILD, audio, run
from harness.gamepads import GAMEPADS

FUZZ = BUILD / "fuzz"


def seed_logic(home: Path, seeds: Path) -> None:
    """A project is tried through a map whose own project is a link to the fuzzer's input."""
    for path in home / "game.tiled-project", seeds / "project":
        samples.save_json(path, samples.PROJECT)
    for grid in ("orthogonal", "isometric", "hexagonal"):
        samples.save_logic_map(seeds / f"logic-{grid}", orientation=grid, hexsidelength=4)
    samples.save_shared_files(home / "project")
    samples.save_logic_map(home / "project/map.tmx")
    if not (home / "project/game.tiled-project").is_symlink():
        (home / "project/game.tiled-project").symlink_to("../input")


def save_sheet(path: Path, form: str = "hash", trim: bool = True) -> Path:
    tags = [aseprite.tag("run", 0, 2), aseprite.tag("bob", 1, 2, "pingpong_reverse", 3)]
    return aseprite.export(path, aseprite.make_frames(3), tags, form, trim, padding=1)


def seed_atlases(home: Path, seeds: Path) -> None:
    frames = aseprite.make_frames(3)
    for name, parts in ("gaps", ("1", "3", "4")), ("tags", ("#run 0", "#run 2", "#bob")):
        tags = [aseprite.tag("run", 0, 2), aseprite.tag("bob", 3, 3)]
        names = [f"a {part}.ase" for part in parts]
        aseprite.export(home / f"{name}.json", frames, tags, names=names).rename(seeds / name)
    pages = [aseprite.pack_page(home / f"page{first}.png", frames, [first, 1]) for first in (0, 2)]
    samples.save_json(home / "pages.json", {"textures": pages})
    samples.save_json(seeds / "pages", {"textures": pages, "animations": {"a": ["run_1.png"]},
                                        "meta": {"related_multi_packs": ["pages.json"]}})


def seed_aseprite(home: Path, seeds: Path) -> None:
    """Raw cels let a change reach the pixels, which zlib's checksum guards in the others."""
    ase = ase_files
    rgba = aseprite.make_frames(2, 4, 4)[1]
    colours = np.arange(32).reshape(8, 4) * 8
    for bits, art in (32, rgba), (16, rgba[..., 2:]), (8, rgba[..., 0] % 8):
        first = [ase.old_palette(colours), ase.palette(colours), ase.tileset([art, art]),
                 ase.layer(ase.VISIBLE | ase.BACKGROUND), ase.layer(kind=ase.GROUP, opacity=99),
                 ase.layer(level=1, mode=12), ase.layer(kind=ase.TILEMAP, level=1),
                 ase.tags(aseprite.tag("bob", 0, 1, "pingpong", 3)), ase.cel(0, art, raw=True),
                 ase.cel(2, art, at=(-1, 2), z_index=1),
                 ase.tilemap_cel(3, [[1, 1 | ase.X_FLIP | ase.DIAGONAL_FLIP]])]
        for flags in 1, 2, 3:  # and three lengths, which change the options
            ase.save(seeds / f"{bits}-{flags}", first,
                     [ase.linked_cel(2, 0), ase.chunk(0, bytes(flags))], size=(6, 5), bits=bits,
                     flags=flags)


def seed_tiled(home: Path, seeds: Path) -> None:
    seed_logic(home, seeds)
    seed_atlases(home, seeds)
    for form, trim in ("hash", True), ("array", False):
        save_sheet(home / f"{form}.json", form, trim).rename(seeds / f"aseprite-{form}")
    dynamic = layer(random_gids(5, 4, range(9)), properties(dynamic=True))
    repeating = image_layer("b.png", repeatx=1, repeaty=1, parallaxy=0.25)
    templated = element("objectgroup", element("object", template="thing.tx", x=4, y=9))
    for encoding in ENCODINGS:
        samples.save_rich_map(seeds / encoding, encoding, dynamic, repeating, templated)
    for grid in ("isometric", "staggered", "hexagonal", "oblique"):
        samples.save_rich_map(seeds / grid, orientation=grid, hexsidelength=4, staggeraxis="x",
                              skewx=3, skewy=-2)
    steps = properties(**{"animation-frame0": 1, "animation-delay0": 5})
    save_map(seeds / "far", (4, 4), tileset(".\\A.PNG", element("tile", steps, id=0), tile=(8, 8)),
             chunked_layer({(0, 0): [[1, 2]], (320, 320): [[2]]}),
             chunked_layer({(0, 0): [[2, 3]]}, mode="multiply", opacity=0.5),
             chunked_layer({(0, 0): [[99]]}, visible=0),
             element("objectgroup", element("object", gid=2, opacity=0.5), mode="add", parallaxx=2),
             tile=(8, 8), infinite=1)
    picture = element("data", base64.b64encode((home / "b.png").read_bytes()).decode())
    save_map(seeds / "infinite", (4, 4), chunked_layer({(-16, 0): [[1, 2]], (0, 16): [[2]]}),
             tileset(None, element("image", picture), tile=(4, 4), tilerendersize="grid"),
             infinite=1)
    (seeds / "tileset").write_bytes((home / "set.tsx").read_bytes())
    samples.save_json(seeds / "old-json", samples.OLD_JSON_MAP)
    samples.save_json(seeds / "json-tileset", samples.OLD_JSON_TILESET)
    objects = [{"gid": 2, "x": 1, "y": 9.5, "template": "thing.tx"},
               {"polygon": [{"x": 1, "y": 2}]}, {"capsule": True, "width": 4, "height": 9},
               {"text": {"text": "a"}, "properties": [{"name": "l", "value": [{"value": [1]}]}]}]
    samples.save_json(seeds / "json", samples.json_map(
        samples.json_layer(chunks=[{"x": 0, "y": -1, "width": 2, "height": 1, "data": [1, 4]}]),
        {"type": "group", "layers": [{"type": "objectgroup", "objects": objects}]}, infinite=True,
        properties=[{"name": "a", "type": "class", "value": {"b": 1.5}}]))
    for seed in list(seeds.iterdir()):  # of the other parity, which changes the options
        seed.with_suffix(".padded").write_bytes(seed.read_bytes() + b"\n")


def seed_picture(home: Path, seeds: Path) -> None:
    for extension in ("png", "bmp", "gif", "jpg", "pcx", "tga", "webp"):
        art = Image.fromarray(make_art(seeds / f"art.{extension}", 9, 7))
        if extension not in ("jpg", "webp"):
            art.convert("RGB").quantize(8).save(seeds / f"indexed.{extension}", transparency=1,
                                                rle=True)
    for kind, (content, _) in bitmaps.KINDS.items():
        (seeds / kind).write_bytes(content)
    sprite = qbasic.get_array(qbasic.random_indices(5, 3))
    files = {"array": qbasic.bsave(sprite), "sheet": qbasic.bsave((sprite + b"\0") * 3),
             "strip": qbasic.bsave(bytes(range(200)) * 2, qbasic.VIDEO_SEGMENT, 300)}
    for name, content in {**files, **qbasic.PALETTE_FILES, **palettes.FILES}.items():
        (seeds / name).write_bytes(content)


def save_module(path: Path) -> Path:
    return audio.write_mod(path, [{(0, 0): (audio.C2, 1, 0xF02), (1, 1): (audio.C3, 1, 0x488),
                                   (3, 0): (0, 0, 0xB00)}])


def seed_sound(home: Path, seeds: Path) -> None:
    for extension in audio.FORMATS:
        audio.write_wave(seeds / f"wave{extension}", audio.sines(0.05, 16000, 440, 660), 16000)
    for extension in ".ogg", ".opus", ".flac", ".mp3":
        audio.write_wave(seeds / f"loop{extension}", audio.sines(0.05, 16000, 440), 16000,
                         comments=["LOOPSTART=0:00.01", "LOOPLENGTH=300"])
    save_module(seeds / "song.mod")


def seed_font(home: Path, seeds: Path) -> None:
    fonts.write_blocks(seeds / "gpos.otf")
    fonts.write_blocks(seeds / "kern.ttf", "kern")
    fonts.write_bdf(seeds / "koi8.bdf", 0xF6, "KOI8-R")
    fonts.write_pixel_font(seeds / "pixels.ttf", 1000, 125, fat=0.1)
    make_art(seeds / "letters.png", 9, 7)


def seed_bmfont(home: Path, seeds: Path) -> None:
    """The pages stay in `home`: one that is white on clear, and one in colour."""
    pages = [dict(id=0, file="font.png"), dict(id=1, file="a.png")]
    glyphs = [fonts.bmfont_char(0xC6), fonts.bmfont_char(82, page=1)]
    for form in "text", "xml":
        fonts.write_bmfont(home / "font.fnt", form).rename(seeds / form)
        fonts.write_bmfont(home / "font.fnt", form, info=[dict(charset="RUSSIAN")], page=pages,
                           char=glyphs).rename(seeds / f"colours-{form}")


def seed_pack(home: Path, seeds: Path) -> None:
    tiles = element("tileset", firstgid=1, source="set.tsx")
    small = save_map(home / "small.tmx", (2, 2), tiles,
                     image_layer("b.png", repeatx=1, parallaxx=0.5),
                     layer([[1, 0], [2, 1]], opacity=0.5), tile=(8, 8))
    rich = samples.save_rich_map(home / "rich.tmx", "csv",
                                 layer([[1] * 5] * 4, properties(dynamic=True)))
    (seeds / "small").write_bytes(bake(small).pack)
    (seeds / "sheet").write_bytes(bake("--game", home / "set.tsx").pack)
    (seeds / "soft").write_bytes(bake("--game", home / "b.png").pack)
    tagged = save_sheet(home / "tagged.json")
    (seeds / "tags-and-data").write_bytes(bake("--game", tagged, f"{home}/set.tsx@data").pack)
    for grid in ("orthogonal", "isometric"):
        logic = samples.save_logic_map(home / "logic.tmx", orientation=grid)
        (seeds / grid).write_bytes(bake("--game", logic).pack)
    (seeds / "font").write_bytes(bake(fonts.write_blocks(home / "a.ttf")).pack)
    (seeds / "letters").write_bytes(bake("--game", f"{home}/b.png@font=1x1").pack)
    (seeds / "rich").write_bytes(bake("--game", rich).pack)
    waves = [audio.write_wave(home / f"{seconds}.wav", audio.sines(seconds, 1000, 100), 1000)
             for seconds in (0.02, 5.1)]
    for sound in (*waves, save_module(home / "song.mod")):
        run(PROBE, sound, cwd=home)
        (home / "pack").rename(seeds / sound.name)


def seed_pads(home: Path, seeds: Path) -> None:
    for name, gamepad in GAMEPADS.items():
        report = gamepad.report(1, True, False)
        (seeds / name).write_bytes(bytes([len(report)]) + report + gamepad.report_descriptor)


def seed_usb(home: Path, seeds: Path) -> None:
    keyboard = "090400000103010100 092111010001223f00 0705810308000a"
    disk = "090401000208065000 07058202000400 06300f000000 07050202000400 06300f000000"
    files = {"device": "120100020000004034127856000101020301",
             "hub": "092904a9003264 00ff",
             "configuration": "09024500020100a032" + keyboard + disk}
    for name, text in files.items():
        (seeds / name).write_bytes(bytes.fromhex(text))


SEEDERS = {"tiled": seed_tiled, "picture": seed_picture, "sound": seed_sound, "pack": seed_pack,
           "usb": seed_usb, "font": seed_font, "bmfont": seed_bmfont,
           "pads": seed_pads, "aseprite": seed_aseprite}


def prepare(name: str, home: Path, corpus: Path, options: Sequence[str]) -> list[str]:
    """Returns the command, to be run in `home`."""
    seeds = home / "seeds"
    for folder in (seeds, corpus):
        folder.mkdir(parents=True, exist_ok=True)
    for stale in seeds.iterdir():
        stale.unlink()
    samples.save_shared_files(home)
    SEEDERS[name](home, seeds)
    return [str(FUZZ / name), "-max_len=49152", "-timeout=60", "-print_final_stats=1",
            f"-artifact_prefix={FUZZ}/{name}-", *options, str(corpus), str(seeds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, required=True)
    parser.add_argument("names", nargs="+", choices=SEEDERS)
    arguments = parser.parse_args()
    for name in arguments.names:
        home = FUZZ / f"{name}.home"
        command = prepare(name, home, FUZZ / f"{name}.corpus",
                          [f"-max_total_time={arguments.seconds}"])
        if subprocess.run(command, cwd=home).returncode != 0:
            raise SystemExit(f"the target {name} found a fault; its input is in {FUZZ}")


if __name__ == "__main__":
    main()
