"""Font files and pictures of glyphs, as the engine then draws them."""

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from tools.content import fonts
from tools.content.baking import MARGIN, draw_text, refusal


@pytest.mark.parametrize("name, table", [("a.ttf", "GPOS"), ("a.otf", "GPOS"), ("a.ttf", "kern")])
def test_kerning_comes_from_either_table(tmp_path, name, table):
    text = "AVVAЖ.AA"
    expected, pen = np.zeros((10, 60), np.uint8), 0
    for pair in zip(" " + text, text):
        pen += fonts.KERNING.get(pair, 0)
        expected[8 - fonts.HEIGHTS[pair[1]]:8, pen:pen + fonts.WIDTH] = 1
        pen += fonts.ADVANCE
    font = draw_text(text, f"{fonts.write_blocks(tmp_path / name, table)}@10")
    assert np.array_equal(font.ink, expected[:, :pen])
    assert "4 characters, 4 kerned pairs" in font.report


@pytest.mark.parametrize("size", [11, 24])
def test_glyphs_are_pillows(size):
    reference = ImageFont.truetype(str(fonts.DEJAVU), size, layout_engine=ImageFont.Layout.BASIC)
    text = "Héros ğΩ AVATAR, To."
    kerning = TTFont(fonts.DEJAVU)["kern"].kernTables[0].kernTable
    names = TTFont(fonts.DEJAVU).getBestCmap()
    font = draw_text(text, f"{fonts.DEJAVU}@{size},range=a0-3ff")
    expected, pen = Image.new("1", (font.width, font.height)), MARGIN
    for before, character in zip(" " + text, text):
        pen += round(kerning.get((names[ord(before)], names[ord(character)]), 0) * size / 2048)
        # Pillow misplaces a first glyph that reaches left of the pen, so a space goes first.
        left = pen - reference.getlength(" ", "1")
        ImageDraw.Draw(expected).text((left, MARGIN), " " + character, 1, reference)
        pen += reference.getlength(character, "1")
    assert np.array_equal(font.indices, np.asarray(expected) > 0)


def line_of(text, scale=1):
    """The designs of fonts.py, 6 squares apart, on a baseline that is 8 down in a line of 10."""
    line = np.zeros((10, 6 * len(text)), np.uint8)
    for place, character in enumerate(text):
        height, width = fonts.design_of(character).shape
        line[8 - height:8, 6 * place:6 * place + width] = fonts.design_of(character)
    return line.repeat(scale, 0).repeat(scale, 1)


@pytest.mark.parametrize("name, em, square, more, size", [
    ("a.ttf", 1024, 128, {}, 8), ("a.otf", 1024, 64, {}, 16), ("a.ttf", 1024, 1024 / 12, {}, 12),
    ("a.ttf", 1400, 75, {}, 19), ("a.ttf", 1000, 100, dict(fat=0.1), 10),
    ("a.ttf", 1000, 125, dict(offset=(0.4, -0.4)), 8),
    ("a.ttf", 1024, 64, dict(characters="え"), 16)], ids=str)
def test_a_pixel_font_gets_its_own_size_and_is_exact(tmp_path, name, em, square, more, size):
    text = more.get("characters", "Rxえ")
    font = draw_text(text, fonts.write_pixel_font(tmp_path / name, em, square, **more))
    assert f"font of {size} pixels" in font.report and "note" not in font.report
    assert np.array_equal(font.ink, line_of(text))


def test_a_grid_that_is_half_a_square_off_is_moved_as_a_whole(tmp_path):
    path = fonts.write_pixel_font(tmp_path / "a.ttf", 1000, 125, offset=(0.5, 0.5))
    font = draw_text("Rxえ", path)
    assert np.array_equal(*(np.argwhere(ink) - np.argwhere(ink)[0]
                            for ink in (font.indices, line_of("Rxえ"))))


def test_a_pixel_font_is_exact_at_multiples_and_has_a_note_at_other_sizes(tmp_path):
    path = fonts.write_pixel_font(tmp_path / "a.ttf", 1024, 128)
    for scale in 2, 3:
        assert np.array_equal(draw_text("Rxえ", f"{path}@{8 * scale}").ink,
                              line_of("Rxえ", scale))
    assert "of 8 pixels, and comes out uneven at 12" in draw_text("", f"{path}@12").report


def test_ignored_characters_take_no_room_and_are_not_missed(tmp_path):
    text = "\ufeffA\u00adV\ufe0f\u200bA\U000e0100"
    (tmp_path / "story.txt").write_text(text)
    word = f"{fonts.write_blocks(tmp_path / 'a.ttf')}@text={tmp_path}/story.txt"
    font = draw_text(text, word)
    assert np.array_equal(font.indices, draw_text("AVA", word).indices)
    assert "note" not in font.report


@pytest.mark.parametrize("change", [
    bytes.rstrip, lambda text: text.replace(b"\n", b"\r\n"), lambda text: text + bytes(40),
    lambda text: text.decode().encode("utf-8-sig"), lambda text: text.decode().encode("utf-16")])
def test_a_bdf_font_as_editors_save_it(tmp_path, change):
    path = fonts.write_bdf(tmp_path / "a.bdf", 65)
    path.write_bytes(change(path.read_bytes()))
    ink = draw_text("A", path).ink
    assert np.argwhere(ink).tolist() == [[4, 1], [4, 2], [4, 10], [5, 3], [5, 9]]


def test_a_bdf_font_with_a_block_of_zeros_is_refused(tmp_path):
    path = fonts.write_bdf(tmp_path / "a.bdf", 65)
    path.write_bytes(path.read_bytes().replace(b"C040\n", bytes(5)))
    assert "a.bdf:19: it is damaged" in refusal(path)


@pytest.mark.parametrize("charset, code, character", [
    ("ISO10646-1", 0x416, "Ж"), ("KOI8-R", 0xF6, "Ж"), ("ISO8859-2", 0xA3, "Ł"),
    ("JISX0208.1983-0", 0x467C, "日"), ("FontSpecific-0", 0xE9, "é")])
def test_a_bitmap_font_in_any_character_set(tmp_path, charset, code, character):
    font = draw_text(character, fonts.write_bdf(tmp_path / "a.bdf", code, charset))
    assert font.ink.shape == (8, 12)
    assert np.argwhere(font.ink).tolist() == [[4, 1], [4, 2], [4, 10], [5, 3], [5, 9]]


def test_a_text_chooses_the_characters_and_missing_ones_are_named(tmp_path):
    (tmp_path / "story.txt").write_text("é日\n")
    word = f"{fonts.DEJAVU}@12,text={tmp_path}/story.txt"
    font = draw_text("è", word)
    assert "95 characters" in font.report and "lacks 1 of the text's" in font.report
    assert "boxes: 日" in font.report
    rows, columns = np.nonzero(font.ink)
    box = font.ink[rows.min():rows.max() + 1, columns.min():columns.max() + 1]
    assert box.shape == (9, 6) and box.sum() == 26 and not box[1:-1, 1:-1].any()


def test_a_large_font_is_whole_and_says_what_it_costs():
    report = draw_text("", fonts.DEJAVU).report
    assert "font of 12 pixels" in report and "all its characters are packed, in " in report


def save_letters(path, second_colour, background=(0, 0, 0, 0)):
    """Cells of 4x3: a space, a bar of 1x3, and a dash of 2x1."""
    pixels = np.full((3, 12, 4), background, np.uint8)
    pixels[:, 6] = (252, 0, 0, 255)
    pixels[1, 9:11] = second_colour
    Image.fromarray(pixels).save(path)
    return path


@pytest.mark.parametrize("background", [(0, 0, 0, 0), (255, 255, 255, 255)])
@pytest.mark.parametrize("setting, text, rows", [
    ("", '! "', ["#.......", "#....##.", "#......."]),
    (",fixed", '"!', ["......#.", ".##...#.", "......#."]),
    (",spacing=0,range=20-20,range=416-417", "ЗЖ", ["..#", "###", "..#"])])
def test_a_picture_of_glyphs(tmp_path, background, setting, text, rows):
    path = save_letters(tmp_path / "a.png", (252, 0, 0, 255), background)
    font = draw_text(text, f"{path}@font=4x3{setting}")
    assert ["".join(".#"[pixel] for pixel in row) for row in font.ink] == rows


def test_a_tab_is_blank_though_a_whole_character_set_draws_one(tmp_path):
    pixels = np.full((32, 32, 4), 255, np.uint8)
    pixels[4:6, :2] = 0  # the space
    Image.fromarray(pixels).save(tmp_path / "a.png")
    font = draw_text("A\tA", f"{tmp_path / 'a.png'}@font=2x2,fixed")
    assert font.ink.tolist() == [[1, 1, 0, 0, 1, 1]] * 2


def test_glyphs_in_several_colours_keep_them(tmp_path):
    path = save_letters(tmp_path / "a.png", (0, 252, 0, 255))
    font = draw_text('!"', "--game", f"{path}@font=4x3")
    row = font.others[0].palette[font.ink[1]].astype(int)
    assert abs(row - [[63, 0, 0], [0, 0, 0], [0, 63, 0], [0, 63, 0], [0, 0, 0]]).max() <= 1


def test_refusals(tmp_path):
    bdf = fonts.write_bdf(tmp_path / "a.bdf", 65)
    letters = save_letters(tmp_path / "a.png", (0, 0, 0, 255))
    (tmp_path / "cut.ttf").write_bytes(fonts.DEJAVU.read_bytes()[:300])
    for word, cause in {
            f"{bdf}@12": "a bitmap font of 8 pixels, and cannot be scaled to 12",
            f"{bdf}@big": "'big' is not a size", f"{bdf}@0": "'0' is not a size",
            f"{fonts.DEJAVU}@face=3": "no face 3", f"{bdf}@text=absent": "absent",
            f"{letters}@font=5x3": "do not divide into cells of 5x3",
            f"{letters}@font": "font=WIDTHxHEIGHT",
            f"{letters}@font=4x3,range=41-5a": "3 cells, and 26 characters",
            tmp_path / "cut.ttf": "the font is damaged or cut short"}.items():
        assert cause in refusal(word)
