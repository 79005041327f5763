"""Sprite sheets as Aseprite and TexturePacker export them: a PNG and its JSON."""

import json
from pathlib import Path
from typing import Any, Sequence

import numpy as np
from PIL import Image


def make_frames(count: int, width: int = 12, height: int = 10) -> list[np.ndarray]:
    """RGBA noise, each with its own clear margins, and exact in the DAC's 6 bits."""
    random = np.random.default_rng(count)
    inks = np.c_[random.integers(4, 56, (8, 3)) * 4, [255] * 8].astype(np.uint8)
    frames = [np.zeros((height, width, 4), np.uint8) for _ in range(count)]
    for number, frame in enumerate(frames):
        inside = frame[number % 3:height - number % 2, number % 4:width - number % 3]
        inside[:] = inks[random.integers(0, len(inks), inside.shape[:2])]
    return frames


def milliseconds(frame: int) -> int:
    return 50 + 30 * frame


def export(path: Path, frames: Sequence[np.ndarray], tags: Sequence[dict[str, Any]] = (),
           form: str = "hash", trim: bool = False, padding: int = 0,
           names: Sequence[str] = ()) -> Path:
    """In one row, with frames that look alike stored once. `padding` is "inner padding"."""
    height, width, _ = frames[0].shape
    sheet = Image.new("RGBA", (len(frames) * (width + 2 * padding), height + 2 * padding))
    places: dict[bytes, int] = {}
    entries = []
    for number, pixels in enumerate(frames):
        image = Image.fromarray(pixels)
        whole = (0, 0, width, height)
        left, top, right, bottom = (image.getbbox() or (0, 0, 1, 1)) if trim else whole
        x = places.setdefault(pixels.tobytes(), len(places) * (width + 2 * padding))
        sheet.paste(image.crop((left, top, right, bottom)), (x + padding, padding))
        kept = {"x": left, "y": top, "w": right - left, "h": bottom - top}
        entries.append({
            "filename": names[number] if names else f"{path.stem} {number}.aseprite",
            "frame": {"x": x, "y": 0, "w": kept["w"] + 2 * padding, "h": kept["h"] + 2 * padding},
            "rotated": False, "trimmed": trim, "spriteSourceSize": kept,
            "sourceSize": {"w": width, "h": height}, "duration": milliseconds(number)})
    sheet.save(path.with_suffix(".png"))
    path.write_text(json.dumps({
        "frames": {item.pop("filename"): item for item in entries} if form == "hash" else entries,
        "meta": {"app": "Aseprite", "image": f"{path.stem}.png", "format": "RGBA8888", "scale": "1",
                 "size": {"w": sheet.width, "h": sheet.height}, "frameTags": tags}}, indent=1))
    return path


def pack_page(path: Path, frames: Sequence[np.ndarray], numbers: Sequence[int]) -> dict[str, Any]:
    """Saves those frames trimmed, with the odd ones turned clockwise, and describes the page."""
    height, width, _ = frames[0].shape
    side = max(width, height)
    page = Image.new("RGBA", (side * len(numbers), side))
    entries = []
    for place, number in enumerate(numbers):
        image = Image.fromarray(frames[number])
        box = image.getbbox()
        kept = image.crop(box)
        page.paste(kept.rotate(-90 * (number % 2), expand=True), (side * place, 0))
        size = {"w": kept.width, "h": kept.height}
        entries.append({"filename": f"run_{number}.png", "rotated": number % 2 == 1,
                        "frame": {"x": side * place, "y": 0, **size}, "trimmed": True,
                        "spriteSourceSize": {"x": box[0], "y": box[1], **size},
                        "sourceSize": {"w": width, "h": height}})
    page.save(path)
    return {"image": path.name, "size": {"w": page.width, "h": page.height}, "frames": entries}


def assert_frames(asset: Any, expected: Sequence[np.ndarray]) -> None:
    for frame, rgba in zip(asset.frames[:len(expected)], expected, strict=True):
        x, y, width, height = frame["box"]
        area = np.s_[y:y + height, x:x + width]
        assert np.array_equal(asset.indices[area] != 0, rgba[..., 3] != 0)
        assert np.array_equal(asset.picture[area], (rgba[..., :3] >> 2) * (rgba[..., 3:] != 0))


def tag(name: str, first: int, last: int, direction: str = "forward", repeat: int = 0) -> Any:
    """Aseprite writes the repeat count as text, and only if there is one."""
    return {"name": name, "from": first, "to": last, "direction": direction,
            **({"repeat": str(repeat)} if repeat else {})}
