"""BMFont's text and XML, as the engine then draws them."""

import re

import numpy as np
import pytest
from PIL import Image

from tools.content.baking import draw_text, refusal
from tools.content.fonts import bmfont_char, design_of, write_bmfont

# "Rx xR": the first pair is kerned to touch.
LINE = np.zeros((9, 21), np.uint8)
LINE[1:8, 0:5] = LINE[1:8, 15:20] = design_of("R")
LINE[5:8, 5:8] = LINE[5:8, 11:14] = design_of("x")


@pytest.fixture
def path(tmp_path):
    return write_bmfont(tmp_path / "a.fnt")


def assert_right(*words):
    font = draw_text("Rx xR", *words)
    assert np.array_equal(font.ink, LINE)
    return font.report


def repaint(path, ink, paper):
    """Gives the page other colours."""
    page = np.asarray(Image.open(path.with_suffix(".png")))[..., 3:] > 0
    Image.fromarray(np.where(page, ink, paper).astype(np.uint8)).save(path.with_suffix(".png"))


@pytest.mark.parametrize("form", ["text", "xml"])
def test_glyphs_are_placed_and_kerned(tmp_path, form):
    report = assert_right(write_bmfont(tmp_path / "a.fnt", form))
    assert report == "a: font of 7 pixels, lines of 9, 2 characters, 1 kerned pair, 1 KB\n"


@pytest.mark.parametrize("change", [
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.replace("\n", "\r").rstrip().encode("utf-8-sig"),
    lambda text: text.replace(" ", " \t ").replace("\n", " \n\n").encode(),
    lambda text: text.replace("Tile", "Tuilé").encode("latin-1"),
    lambda text: text.replace("chnl=15", 'letter=""" chnl=0').encode(),
    lambda text: text.replace(" x=", ' letter=" " x=').encode(),
    lambda text: text.replace("xadvance=6", "xadvance=5.8").encode(),
    lambda text: text.replace("count=3", "count=4").replace("count=1", "count=-1").encode(),
    lambda text: text.replace('"a.png"', '".\\A.PNG"').encode()])
def test_text_as_other_programs_write_it(path, change):
    path.write_bytes(change(path.read_text()))
    assert "note" not in assert_right(path)


@pytest.mark.parametrize("ink, paper", [
    ((0, 0, 0, 255), (0, 0, 0, 0)), ((200, 200, 200), (60, 60, 60)), ((0, 0, 0), (255, 255, 255)),
    ((255, 200, 0), (255, 0, 255)), ((255, 200, 0, 200), (255, 200, 0, 60))])
def test_a_page_in_one_colour_takes_the_styles(path, ink, paper):
    repaint(path, ink, paper)
    assert_right(path)


def test_a_page_that_is_all_ink(path):
    repaint(path, (255, 255, 255), (255, 255, 255))
    assert draw_text("x", path).ink.sum() == 9


def test_glyphs_in_several_colours_and_on_several_pages(tmp_path):
    repaint(write_bmfont(tmp_path / "red.fnt"), (252, 0, 0, 255), (0, 0, 0, 0))
    path = write_bmfont(tmp_path / "a.fnt",
                        page=[dict(id=0, file="a.png"), dict(id=1, file="red.png")],
                        char=[bmfont_char(ord("w")), bmfont_char(ord("r"), page=1)])
    font = draw_text("wr", "--game", path)
    expected = np.zeros((9, 12, 3))
    expected[1:8, :5][design_of("R")], expected[1:8, 6:11][design_of("R")] = 63, (63, 0, 0)
    assert np.array_equal(font.others[0].palette[font.ink], expected)


@pytest.mark.parametrize("info, code, character", [
    (dict(charset="RUSSIAN", unicode=0), 0xC6, "Ж"), (dict(charset="ANSI", unicode=0), 0x80, "€"),
    (dict(charset="", unicode=0), 0xC6, "Æ"), (dict(unicode=1), 0x1F600, "😀")])
def test_ids_in_any_character_set(tmp_path, info, code, character):
    path = write_bmfont(tmp_path / "a.fnt", info=[info], char=[bmfont_char(-1), bmfont_char(code)])
    assert np.array_equal(draw_text(character, path).ink[1:8, :5], design_of("R"))


def test_a_range_chooses_the_characters(tmp_path):
    path = write_bmfont(tmp_path / "a.fnt", char=[bmfont_char(0x400 + i) for i in range(16)])
    assert "3 characters" in draw_text("", f"{path}@7,range=400-402").report


def test_a_page_that_was_renamed_with_its_font_is_found(path):
    path.with_suffix(".png").rename(path.with_name("b.png"))
    assert re.search(r'no "a.png", so \S*b.png is taken', assert_right(path.rename(
        path.with_name("b.fnt"))))


def test_a_list_that_ends_early_has_a_note(path):
    path.write_text(path.read_text().replace("count=3", "count=9"))
    assert "a.fnt:4: it has 3 of the 9 chars that it counts" in assert_right(path)


@pytest.mark.parametrize("old, new, cause", [
    (" xadvance=4.*", "", r"a.fnt:7: char 120: the char has no xadvance"),
    ("common.*", "", 'a.fnt: it is a BMFont that is cut short'),
    ("lineHeight=9", "lineHeight=tall", 'a.fnt:2: lineHeight is "tall"'),
    ("width=3", "width=5000", "a.fnt:7: char 120: width is 5000, and the limits are 0 and 1024"),
    ("x=8", "x=80", "a.fnt:7: char 120: it lies outside its page, which is 12x9"),
    ("page id=0", "page id=1", "a.fnt:6: char 82: it is on page 0, and the font names no picture"),
    ("page id=0", "page id=256", "a.fnt:3: page 256: id is 256, and the limits are 0 and 255"),
    ('"a.png"', '"a.fnt"', r"a.fnt:3: page 0: \S*a.fnt: it is not .* image"),
    ('"a.png"', '"a.png', "a.fnt:3: page 0: a value has no closing quote"),
    ("char id=82", "\0" * 10, "a.fnt:6: it is damaged"),
    ("packed=0", "packed=1", "a.fnt:2: its glyphs are packed .*: export it again"),
    ("\nchars", "\ndistanceField fieldType=msdf\nchars", "a.fnt: it is a distance field"),
    (".+", "BMF\3\1\x13\0\0\0\7\0\2\0d\0\1\0\0\0\0\1\1\0Tile\0",
     "a.fnt: it is a BMFont in binary: export it again as text or XML")])
def test_a_fault_has_one_message(path, old, new, cause):
    path.write_text(re.sub(old, new, path.read_text(), count=1, flags=re.DOTALL))
    assert re.search(cause, refusal(path))


def test_other_refusals(path):
    assert "a bitmap font of 7 pixels, and cannot be scaled to 12" in refusal(f"{path}@12")
    path.with_suffix(".png").unlink()
    assert re.search(r"a.fnt:3: page 0: cannot read \S*a.png", refusal(path))


def test_glyphs_that_share_their_pixels_count_towards_the_limit(tmp_path):
    large = [bmfont_char(code, width=1024, height=1024) for code in range(1, 300)]
    path = write_bmfont(tmp_path / "a.fnt", char=large)
    Image.new("1", (1024, 1024)).save(path.with_suffix(".png"))
    assert "pixels of images, and the limit is" in refusal(path)
