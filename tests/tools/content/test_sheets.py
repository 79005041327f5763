"""Pictures cut by a frame size, and Aseprite's JSON."""

import json

import numpy as np
import pytest
from PIL import Image

from tools.content.aseprite import assert_frames, export, make_frames, milliseconds, tag
from tools.content.baking import bake, bake_one, refusal
from tools.content.maps import make_art

NEVER = 2 ** 31 - 1


def test_a_picture_is_cut_in_reading_order(tmp_path):
    frames = make_frames(6)
    Image.fromarray(np.vstack([np.hstack(frames[:3]), np.hstack(frames[3:])])).save(
        tmp_path / "hero@2x.png")
    baked = bake("--game", f"{tmp_path}/hero@2x.png@12x10", f"{tmp_path}/hero@2x.png@name=whole",
                 f"{tmp_path}/hero@2x.png@name=rows,36x10")
    assert [(asset.name, len(asset.frames)) for asset in baked.assets] == [
        ("hero@2x", 6), ("whole", 1), ("rows", 2)]
    assert_frames(baked.assets[0], frames)
    assert "6 frames" in baked.report and "whole number" not in baked.report


def test_what_a_cut_leaves_over_is_noted(tmp_path):
    make_art(tmp_path / "a.png", 35, 16)
    baked = bake("--game", f"{tmp_path}/a.png@16x16")
    assert len(baked.assets[0].frames) == 2
    assert "not a whole number of 16x16 frames" in baked.report


@pytest.mark.parametrize("word, cause", [
    ("a.png@16", "such as @16x24, not @16"), ("a.png@0x4", "not @0x4"),
    ("a.png@40x8", "35x16 pixels make 0 frames of 40x8"), ("a.png@4x4,8x8", "one setting"),
    ("b.json@4x4", "frames of its own"), ("c.png@4x4", "c.png: No such file"),
    ("c@2x.png", "c@2x.png: No such file"), ("a.png@data", "only a game")])
def test_a_wrong_setting_is_refused(tmp_path, word, cause):
    make_art(tmp_path / "a.png", 35, 16)
    export(tmp_path / "b.json", make_frames(1))
    assert cause in refusal(f"{tmp_path}/{word}")


@pytest.mark.parametrize("form, trim, padding", [
    ("hash", False, 0), ("array", False, 2), ("hash", True, 0), ("array", True, 1)])
def test_frames_come_back_at_their_full_size(tmp_path, form, trim, padding):
    frames = make_frames(11)
    frames += [frames[2], np.zeros_like(frames[0])]
    asset = bake_one("--game", export(tmp_path / "hero.json", frames, (), form, trim, padding))
    assert_frames(asset, frames)
    assert asset.frames[11]["box"] == asset.frames[2]["box"]
    assert [frame["name"] for frame in asset.frames] == [f"hero {i}.aseprite" for i in range(13)]
    assert [step for step, _ in asset.frames[0]["steps"]] == list(range(13))


def test_trimmed_frames_keep_their_indices(tmp_path):
    frames = make_frames(3)
    path = export(tmp_path / "hero.json", frames, trim=True)
    rgba = np.asarray(Image.open(tmp_path / "hero.png"))
    colours, indices = np.unique(rgba.reshape(-1, 4), axis=0, return_inverse=True)
    indexed = Image.fromarray(indices.reshape(rgba.shape[:2]).astype(np.uint8), "P")
    indexed.putpalette(colours[:, :3].tobytes())
    indexed.save(tmp_path / "hero.png", transparency=0)
    (tmp_path / "a.pal").write_bytes((colours[:, :3] >> 2).tobytes().ljust(768, b"\0"))
    baked = bake("--game", "--palette", tmp_path / "a.pal", path)
    assert "indices kept" in baked.report
    assert_frames(baked.assets[0], frames)


PLAYS = [
    (tag("run", 1, 3), [1, 2, 3]),
    (tag("back", 1, 3, "reverse"), [3, 2, 1]),
    (tag("sway", 1, 4, "pingpong"), [1, 2, 3, 4, 3, 2]),
    (tag("yaws", 1, 4, "pingpong_reverse"), [4, 3, 2, 1, 2, 3]),
    (tag("flap", 0, 1, "pingpong"), [0, 1]),
    (tag("still", 2, 2, "pingpong"), [2]),
    (tag("twice", 0, 1, repeat=2), [0, 1, 0, 1]),
    (tag("fall", 2, 4, "reverse", 1), [4, 3, 2]),
    (tag("out", 0, 2, "pingpong", 1), [0, 1, 2]),
    (tag("peck", 0, 2, "pingpong", 2), [0, 1, 2, 1, 0]),
    (tag("bob", 0, 2, "pingpong_reverse", 3), [2, 1, 0, 1, 2, 1, 0]),
]


def test_tags_play_in_their_direction_and_stop_after_their_repeats(tmp_path):
    baked = bake("--game", export(tmp_path / "a.json", make_frames(5), [each for each, _ in PLAYS]))
    frames = baked.assets[0].frames
    assert "5 frames, 11 tags" in baked.report
    for frame, (given, order) in zip(frames[5:], PLAYS, strict=True):
        steps = np.c_[order, np.cumsum([milliseconds(step) for step in order])].tolist()
        assert frame["steps"] == steps + [[order[-1], NEVER]] * ("repeat" in given)
        assert (frame["name"], frame["box"]) == (given["name"], frames[order[0]]["box"])


def edited(folder, change):
    path = export(folder / "hero.json", make_frames(3), [tag("run", 0, 2)], "array", True)
    document = json.loads(path.read_text())
    change(document["frames"], document["meta"])
    path.write_text(json.dumps(document))
    return path


@pytest.mark.parametrize("image", ["C:\\Users\\artist\\hero.png", "/gone/hero.png", "HERO.PNG", ""])
def test_the_image_is_found_beside_the_json(tmp_path, image):
    path = edited(tmp_path, lambda _, meta: meta.update(image=image))
    assert_frames(bake_one("--game", path), make_frames(3))


@pytest.mark.parametrize("change, cause", [
    (lambda frames, _: frames.pop(), 'tag "run": it ends at frame 2, and the sheet has 0 to 1'),
    (lambda frames, _: frames.clear(), "no frames"),
    (lambda frames, _: frames[1].pop("frame"), "frame 1: the frame is missing"),
    (lambda frames, _: frames[1].pop("sourceSize"), "frame 1: the sourceSize is missing"),
    (lambda frames, _: frames[1].update(duration="soon"), "not a number"),
    (lambda frames, _: frames[2]["frame"].update(x=99), "frame 2 reaches outside the 36x10"),
    (lambda frames, _: frames[2]["frame"].update(w=3), "but its spriteSourceSize is"),
    (lambda frames, _: frames[2]["sourceSize"].update(w=3), "outside its sourceSize"),
    (lambda _, meta: meta["frameTags"][0].update(direction="up"), "knows forward, reverse"),
    (lambda _, meta: meta.update(image="lost.png", size={"w": 1}), "lost.png is missing")])
def test_a_broken_export_is_refused(tmp_path, change, cause):
    assert cause in refusal(edited(tmp_path, change))


def test_a_missing_image_is_named(tmp_path):
    path = export(tmp_path / "hero.json", make_frames(1))
    (tmp_path / "hero.png").unlink()
    assert "hero.png: No such file" in refusal(path)


def test_frames_with_one_name_are_not_lost(tmp_path):
    path = export(tmp_path / "hero.json", make_frames(3))
    path.write_text(path.read_text().replace("hero 1.", "hero 0."))
    assert "export the JSON as an array" in refusal(path)


def test_sorted_keys_do_not_reorder_the_frames(tmp_path):
    frames = make_frames(12)
    path = export(tmp_path / "hero2.json", frames)
    path.write_text(json.dumps(json.loads(path.read_text()), sort_keys=True))
    assert_frames(bake_one("--game", path), frames)


def test_frames_of_several_sprites_keep_the_files_order(tmp_path):
    frames = make_frames(3)
    path = export(tmp_path / "hero.json", frames)
    path.write_text(path.read_text().replace("hero 2.", "bat 0."))
    assert_frames(bake_one("--game", path), frames)
