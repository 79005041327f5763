"""Pictures at 6 bits a channel: loading, comparing, and saving the evidence of a failure."""

import os
import re
from pathlib import Path
from typing import NoReturn, Sequence

import numpy as np
from PIL import Image

FAILURES = Path(__file__).resolve().parents[2] / "build" / "failures"

Picture = np.ndarray


def load_picture(path: Path) -> Picture:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")) >> 2


def save_picture(path: Path, picture: Picture) -> None:
    levels = np.asarray(picture, np.uint8)
    Image.fromarray(levels << 2 | levels >> 4).save(path)


def crop(picture: Picture, x: int, y: int, width: int = 320, height: int = 200) -> Picture:
    return picture[y:y + height, x:x + width]


def on_display(picture: Picture, shape: Sequence[int]) -> Picture:
    """Centred, at the largest whole-number scale."""
    scale = min(np.array(shape[:2]) // picture.shape[:2])
    scaled = picture.repeat(scale, 0).repeat(scale, 1)
    top, left = (np.array(shape[:2]) - scaled.shape[:2]) // 2
    display = np.zeros((*shape[:2], 3), np.uint8)
    display[top:top + scaled.shape[0], left:left + scaled.shape[1]] = scaled
    return display


def fail_with_pictures(expected: Picture, actual: Picture, message: str) -> NoReturn:
    """Fails the test, leaving expected.png, actual.png and difference.png in build/failures."""
    test = os.environ.get("PYTEST_CURRENT_TEST", "script").rsplit(" ", 1)[0]
    folder = FAILURES / re.sub(r"[^\w.-]+", "-", test.split("/", 2)[-1])[:200]
    folder.mkdir(parents=True, exist_ok=True)
    save_picture(folder / "expected.png", expected)
    save_picture(folder / "actual.png", actual)
    if expected.shape == actual.shape:
        wrong = (expected != actual).any(axis=2, keepdims=True)
        save_picture(folder / "difference.png", np.where(wrong, (63, 0, 63), actual // 4))
    raise AssertionError(f"{message}; see {folder}")


def assert_same_picture(expected: Picture, actual: Picture) -> None:
    if expected.shape != actual.shape:
        fail_with_pictures(expected, actual, f"the shape is {actual.shape}, not {expected.shape}")
    wrong = np.argwhere((expected != actual).any(axis=2))
    if len(wrong) > 0:
        y, x = wrong[0]
        fail_with_pictures(expected, actual, f"{len(wrong)} pixels differ, the first at ({x}, {y}):"
                           f" {actual[y, x]} should be {expected[y, x]}")
