"""Aseprite's exports that are not one whole sprite, and atlases from other tools."""

import json

import numpy as np
import pytest
from PIL import Image

from tools.content.aseprite import assert_frames, export, make_frames, pack_page, tag
from tools.content.baking import bake, bake_one, refusal

FRAMES = make_frames(12)
CLEAR = np.zeros_like(FRAMES[0])


def named(folder, names, *tags, form="array"):
    """Frame N of FRAMES has name N."""
    return export(folder / "s.json", FRAMES[:len(names)], tags, form, trim=True, names=names)


def usual(*names):
    return [f"{name}.aseprite" for name in names]


def plays(asset):
    """What each tag shows, as numbers in FRAMES, or None for an empty frame."""
    def number_of(frame):
        x, y, width, height = frame["box"]
        shown = asset.picture[y:y + height, x:x + width]
        matches = [np.array_equal(shown, each[..., :3] >> 2) for each in [*FRAMES, CLEAR]]
        return [*range(len(FRAMES)), None][matches.index(True)]
    return {frame["name"]: [number_of(asset.frames[step]) for step, _ in frame["steps"]]
            for frame in asset.frames[1:] if frame.get("steps")}


IDLE, JUMP = tag("idle", 0, 1), tag("jump", 2, 3)


@pytest.mark.parametrize("names, tags, expected, note", [
    # Ignore Empty: in the middle, at the start, and at both ends.
    (usual("s 0", "s 2", "s 3", "s 4", "s 5"), [tag("blink", 0, 2), tag("walk", 3, 4)],
     {"blink": [0, None, 1], "walk": [2, 3]}, "left out 1 of its frames"),
    (usual("s 1", "s 2", "s 3"), [IDLE, JUMP], {"idle": [None, 0], "jump": [1, 2]}, "left out 1"),
    (usual("s 1", "s 2"), [IDLE, JUMP], {"idle": [None, 0], "jump": [1, None]}, "left out 2"),
    (["0", "2", "3"], [IDLE, JUMP], {"idle": [0, None], "jump": [1, 2]}, "left out 1"),
    # One tag.
    (usual("s 2", "s 3"), [IDLE, JUMP], {"jump": [0, 1]}, 'tag "idle" is left out'),
    (usual("s #jump 0", "s #jump 1"), [IDLE, JUMP], {"jump": [0, 1]}, 'tag "idle" is left out'),
    (usual("s #hit 2"), [IDLE, tag("hit 2", 2, 2)], {"hit 2": [0]}, 'tag "idle" is left out'),
    # Split Tags, which repeats shared frames and drops untagged ones.
    (usual("s #a 0", "s #a 1", "s #b 0", "s #b 1", "s #c"),
     [tag("a", 1, 2), tag("b", 2, 3, "reverse"), tag("c", 9, 9)],
     {"a": [0, 1], "b": [3, 2], "c": [4]}, None),
    (usual("s #idle 1", "s #jump 0", "s #jump 1"), [IDLE, JUMP],
     {"idle": [None, 0], "jump": [1, 2]}, "left out 1"),
    # Whole exports, whose names must raise no alarm.
    (usual("s 1", "s 2", "s 3", "s 4"), [IDLE, JUMP], {"idle": [0, 1], "jump": [2, 3]}, None),
    (["s-001", "s-002", "s-003", "s-004"], [IDLE], {"idle": [0, 1]}, None),
    (["idle0", "idle1", "jump0", "jump1", "4"], [IDLE, JUMP],
     {"idle": [0, 1], "jump": [2, 3]}, None),
    (["idle", "idle", "jump2", "jump2"], [IDLE, JUMP], {"idle": [0, 1], "jump": [2, 3]}, None),
    (usual("idle 0", "idle 1", "jump 2", "jump 3"), [IDLE, JUMP],
     {"idle": [0, 1], "jump": [2, 3]}, None),
    (usual("s (idle) 0", "s (idle) 1", "s (jump) 0", "s (jump) 1"), [IDLE, JUMP],
     {"idle": [0, 1], "jump": [2, 3]}, None),
    (["turn0", "turn45"], [tag("turn0", 0, 0), tag("turn45", 1, 1)], {"turn0": [0], "turn45": [1]},
     None),
    (usual("s #1 (body) 0", "s #1 (body) 1"), [IDLE], {"idle": [0, 1]}, None),
    (usual("level 5"), [tag("still", 0, 0)], {"still": [0]}, None)])
def test_tags_find_their_frames_by_the_names(tmp_path, names, tags, expected, note):
    baked = bake("--game", named(tmp_path, names, *tags))
    assert plays(baked.assets[0]) == expected
    assert note in baked.report if note else "note" not in baked.report


@pytest.mark.parametrize("names, tags", [
    (usual("idle 0", "idle 1", "jump 0", "jump 1"), [IDLE, tag("jump", 0, 1)]),
    (usual("body idle 0", "body jump 1", "hat idle 0", "hat jump 1"),
     [tag("idle", 0, 0), tag("jump", 1, 1)]),
    (usual("s (body) #idle", "s (body) #jump", "s (hat) #idle", "s (hat) #jump"),
     [tag("idle", 0, 0), tag("jump", 1, 1)])])
def test_a_mixture_is_refused_though_its_names_have_the_tags(tmp_path, names, tags):
    assert "list the .aseprite file itself" in refusal(named(tmp_path, names, *tags))


def test_without_tags_frames_keep_their_numbers_or_go_by_name(tmp_path):
    assert_frames(bake_one("--game", named(tmp_path, usual("s 0", "s 2"))),
                  [FRAMES[0], CLEAR, FRAMES[1]])
    names = usual("s (body) 0", "s (hat) 0")
    assert [frame["name"] for frame in bake_one("--game", named(tmp_path, names)).frames] == names


def test_split_tags_survive_sorted_keys(tmp_path):
    names = usual("s #z", *(f"s #a {number}" for number in range(11)))
    path = named(tmp_path, names, tag("z", 0, 0), tag("a", 1, 11), form="hash")
    path.write_text(json.dumps(json.loads(path.read_text()), sort_keys=True))
    assert plays(bake_one("--game", path)) == {"z": [0], "a": list(range(1, 12))}


@pytest.mark.parametrize("names, cause", [
    (usual("s (body) 0", "s (body) 1", "s (hat) 0", "s (hat) 1"), 'without "Split Layers"'),
    (usual("s (body) #idle 0", "s (hat) #idle 0"), 'separate layers, "s (body)" and "s (hat)"'),
    (usual("king 0", "king 1", "cat 0", "cat 1"), 'several sprites, "king" and "cat"'),
    (usual("king 0", "king 1", "cat"), "each sprite to a sheet of its own"),
    (usual("s 0", "s 0", "s 1", "s 1"), '"s 0.aseprite" does not fit'),
    (usual("s #idle 0", "s #idle 2"), '"s #idle 2.aseprite" does not fit'),
    (["body_0", "body_1", "hat_0", "hat_1"], '"hat_0" does not fit')])
def test_an_export_that_mixes_timelines_is_refused(tmp_path, names, cause):
    message = refusal(named(tmp_path, names, IDLE))
    assert cause in message and "list the .aseprite file itself" in message


def save_json(path, document):
    path.write_text(json.dumps(document))
    return path


def as_in_the_image(entry):
    if entry["rotated"]:
        entry["frame"].update(w=entry["frame"]["h"], h=entry["frame"]["w"])


@pytest.mark.parametrize("change", [
    lambda entry: None, as_in_the_image,
    lambda entry: entry["spriteSourceSize"].update(entry["sourceSize"]),
    lambda entry: [entry["spriteSourceSize"].pop(side) for side in "wh"]])
def test_turned_frames_stand_upright_however_their_sizes_are_given(tmp_path, change):
    page = pack_page(tmp_path / "s.png", FRAMES, range(4))
    for entry in page["frames"]:
        change(entry)
    assert_frames(bake_one("--game", save_json(tmp_path / "s.json", {"frames": page["frames"]})),
                  FRAMES[:4])


def test_phasers_pages_make_one_sheet_in_the_order_of_the_names(tmp_path):
    pages = [pack_page(tmp_path / "a.png", FRAMES, [10, 3, 0, 7, 8]),
             pack_page(tmp_path / "b.png", FRAMES, [9, 1, 2, 11, 4, 6, 5])]
    asset = bake_one("--game", save_json(tmp_path / "s.json", {"textures": pages, "meta": {}}))
    assert_frames(asset, FRAMES)
    assert asset.frames[10]["name"] == "run_10.png"


def test_pixis_pages_and_animations(tmp_path):
    for name, other, numbers in ("b", "a", [1, 2]), ("a", "b", [3, 0]):
        page = pack_page(tmp_path / f"{name}.png", FRAMES, numbers)
        path = save_json(tmp_path / f"{name}.json", {
            "frames": {entry["filename"]: entry for entry in page.pop("frames")},
            "animations": {name: [f"run_{number}.png" for number in (*numbers, 1)], "lost": ["x"]},
            "meta": {**page, "related_multi_packs": [f"{other}.json"]}})
    baked = bake("--game", path)
    assert plays(baked.assets[0]) == {"a": [3, 0, 1], "b": [1, 2, 1]}
    assert baked.assets[0].frames[2]["name"] == "run_2.png"
    assert 'animation "lost" is left out' in baked.report
    (tmp_path / "b.json").unlink()
    assert "b.json: No such file" in refusal(path)


@pytest.mark.parametrize("change, cause", [
    ({"triangles": [[0, 1, 2]]}, "packed as a polygon"),
    ({"frame": {"x": 20, "y": 0, "w": 10, "h": 8}, "rotated": True}, "frame 1 reaches outside")])
def test_a_frame_that_cannot_be_cut_out_is_refused(tmp_path, change, cause):
    page = pack_page(tmp_path / "s.png", FRAMES, [0, 1])
    page["frames"][1].update(change)
    assert cause in refusal(save_json(tmp_path / "s.json", {"textures": [page]}))


def test_an_image_that_was_renamed_with_its_json_is_taken_if_it_fits(tmp_path):
    path = export(tmp_path / "old.json", FRAMES[:2]).rename(tmp_path / "new.json")
    image = (tmp_path / "old.png").rename(tmp_path / "new.png")
    baked = bake("--game", path)
    assert_frames(baked.assets[0], FRAMES[:2])
    assert f"its image old.png is missing, so {image} is taken" in baked.report
    Image.new("RGBA", (48, 20)).save(image)
    assert "new.png is not of the same size, 24x10" in refusal(path)
    image.rename(tmp_path / "old.png")
    assert "made for an image of 24x10" in bake(path).report


def test_the_limits_on_frames_and_steps_are_kept(tmp_path):
    def sheet(count, *tags):
        frames = [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}] * count
        return save_json(tmp_path / "s.json", {"frames": frames, "meta": {"frameTags": tags}})
    Image.new("RGB", (1, 1)).save(tmp_path / "s.png")
    baked = bake(sheet(4097, tag("most", 1, 4096)))
    assert "frame 0 does not play its 4097 frames" in baked.report
    assert len(baked.assets[0].frames[-1]["steps"]) == 4096
    assert '"long" plays 4098 steps, and the limit is 4096' in refusal(
        sheet(2, tag("long", 0, 1, repeat=2049)))
    assert "more than 65535 frames" in refusal(sheet(65536))
    assert "more than 65535" in refusal(named(tmp_path, usual("s 0", "s 65535"), IDLE))


@pytest.mark.parametrize("content, name", [
    ('<?xml version="1.0"?><!-- made --><TextureAtlas imagePath="s.png"/>', "Starling"),
    ('<plist version="1.0"><dict><key>frames</key><dict/></dict></plist>', "Cocos2d"),
    ("<plist><dict><key>subimages</key><array/></dict></plist>", "SpriteKit"),
    ("\r\ns.png\r\nsize: 64,64\r\nformat: RGBA8888\r\n", "libGDX"),
    ("s.png\n\tsize:64,64\nrun\n\tbounds:0,0,8,8\n", "Spine"),
    ('[gd_resource type="SpriteFrames" format=3]', "Godot"),
    (":format=40300\n:texture=s.png\n", "Unity"),
    ('{"ATLAS": {"SPRITES": []}, "meta": {}}', "Animate"),
    ('{"images": ["s.png"], "frames": [[0, 0, 8, 8]]}', "EaselJS"),
    ('{"file": "s.png", "frames": {"run": {"x": 0}}}', "Egret"),
    ("<data><struct><key>texturePackerVersion</key></struct></data>", "TexturePacker's project")])
def test_another_atlas_is_refused_by_name_with_the_way_out(tmp_path, content, name):
    (tmp_path / "s").write_bytes(content.encode())
    message = refusal(tmp_path / "s")
    assert name in message and '"JSON (Hash)"' in message


def test_adobes_ase_is_told_from_aseprites(tmp_path):
    (tmp_path / "a.ase").write_bytes(b"ASEF\0\1\0\0\0\0\0\0")
    assert "Swatch Exchange" in refusal(tmp_path / "a.ase")
