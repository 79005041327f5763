"""Small font files, written out or made with fontTools."""

from pathlib import Path
from typing import Any, Callable, Iterable

import numpy as np
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from numpy.typing import NDArray
from PIL import Image

DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")

# In pixels at a size of 10. Each glyph is a block that stands on the baseline, 8 rows down.
HEIGHTS = {"A": 7, "V": 5, "Ж": 3, ".": 1}
WIDTH, ADVANCE = 3, 6
KERNING = {("A", "V"): -2, ("V", "A"): 1, ("Ж", "."): -1, ("V", "V"): -1}
UNIT = 100


def name_of(character: str) -> str:
    return f"uni{ord(character):04X}"


def block(pen, height: int):
    pen.moveTo((0, 0))
    for corner in ((0, height), (WIDTH, height), (WIDTH, 0)):
        pen.lineTo((corner[0] * UNIT, corner[1] * UNIT))
    pen.closePath()
    return pen


def build_outlines(path: Path, em: int, characters: Iterable[str], shapes: dict[str, Any],
                   draw: Callable[[Any, Any], Any], advance: int, left: int = 0) -> FontBuilder:
    """`draw` takes a pen and one of the shapes, which are by glyph name."""
    builder = FontBuilder(em, isTTF=path.suffix == ".ttf")
    builder.setupGlyphOrder(list(shapes))
    builder.setupCharacterMap({ord(key): name_of(key) for key in characters})
    if builder.isTTF:
        builder.setupGlyf({name: draw(TTGlyphPen(None), shape).glyph()
                           for name, shape in shapes.items()})
    else:
        builder.setupCFF("Blocks", {}, {
            name: draw(T2CharStringPen(advance, None), shape).getCharString()
            for name, shape in shapes.items()}, {})
    builder.setupHorizontalMetrics({name: (advance, left) for name in shapes})
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    builder.setupPost()
    return builder


def write_blocks(path: Path, table: str = "GPOS") -> Path:
    """A .ttf or .otf, with its kerning only in the `table` GPOS or kern."""
    heights = {".notdef": 2} | {name_of(key): height for key, height in HEIGHTS.items()}
    builder = build_outlines(path, 10 * UNIT, HEIGHTS, heights, block, ADVANCE * UNIT)
    builder.setupHorizontalHeader(ascent=8 * UNIT, descent=-2 * UNIT)
    pairs = {(name_of(left), name_of(right)): pixels * UNIT
             for (left, right), pixels in KERNING.items()}
    if table == "GPOS":
        rules = "".join(f"pos {left} {right} {units};" for (left, right), units in pairs.items())
        addOpenTypeFeaturesFromString(builder.font, f"feature kern {{ {rules} }} kern;")
    else:
        kern, subtable = newTable("kern"), KernTable_format_0()
        subtable.coverage, subtable.kernTable = 1, pairs
        kern.version, kern.kernTables = 0, [subtable]
        builder.font["kern"] = kern
    builder.save(path)
    return path


def write_bdf(path: Path, code: int, charset: str = "ISO10646-1") -> Path:
    """Lines of 8 pixels, and one glyph of 10x2, which starts 1 right and 4 down."""
    registry, encoding = charset.rsplit("-", 1)
    path.write_text(
        "STARTFONT 2.1\nFONT test\nSIZE 8 72 72\nFONTBOUNDINGBOX 10 8 0 -2\nSTARTPROPERTIES 5\n"
        f'CHARSET_REGISTRY "{registry}"\nCHARSET_ENCODING "{encoding}"\nPIXEL_SIZE 8\n'
        "FONT_ASCENT 6\nFONT_DESCENT 2\nENDPROPERTIES\nCHARS 1\n"
        f"STARTCHAR one\nENCODING {code}\nSWIDTH 1500 0\nDWIDTH 12 0\nBBX 10 2 1 0\nBITMAP\n"
        "C040\n2080\nENDCHAR\nENDFONT\n")
    return path


# A pixel font's glyphs, which stand on the baseline.
DESIGNS = {"R": ["####.", "#...#", "#...#", "####.", "#.#..", "#..#.", "#...#"],
           "x": ["#.#", ".#.", "#.#"],
           "え": ["..#..", ".....", "####.", "...#.", "..#..", ".###.", "#..##"]}


def design_of(character: str) -> NDArray[np.bool_]:
    return np.array([list(row) for row in DESIGNS[character]]) == "#"


def write_pixel_font(path: Path, em: int, square: float, characters: str = "Rxえ",
                     offset: tuple[float, float] = (0, 0), fat: float = 0) -> Path:
    """A .ttf or .otf of DESIGNS, each advancing by 6 squares. `em` and `square` are in the font's
    units, and the rest in squares."""
    def outline(pen: Any, design: NDArray[np.bool_]) -> Any:
        for up, across in np.argwhere(design[::-1]):
            for corner, (x, y) in enumerate(
                    [(-fat, -fat), (-fat, 1 + fat), (1 + fat, 1 + fat), (1 + fat, -fat)]):
                (pen.lineTo if corner else pen.moveTo)((round((across + x + offset[0]) * square),
                                                        round((up + y + offset[1]) * square)))
            pen.closePath()
        return pen

    designs = {".notdef": np.ones((1, 1))} | {name_of(key): design_of(key) for key in characters}
    builder = build_outlines(path, em, characters, designs, outline, round(6 * square),
                             round((offset[0] - fat) * square))
    builder.setupHorizontalHeader(ascent=int(8 * square), descent=-int(2 * square))
    builder.save(path)
    return path


def write_bmfont(path: Path, form: str = "text", **changes: list[dict[str, Any]]) -> Path:
    """R and x, with a pair kerned to touch, on a page of its own name that is white on clear.
    `changes` replace the lines of a tag."""
    page = np.zeros((9, 12, 4), np.uint8)
    page[1:8, 1:6][design_of("R")] = page[2:5, 8:11][design_of("x")] = 255
    Image.fromarray(page).save(path.with_suffix(".png"))
    lines = {
        "info": [dict(face="Tile Sans", size=-7, charset="", unicode=1, padding="0,0,0,0")],
        "common": [dict(lineHeight=9, base=8, scaleW=12, scaleH=9, pages=1, packed=0)],
        "page": [dict(id=0, file=path.with_suffix(".png").name)],
        "char": [bmfont_char(32, width=0, height=0, xadvance=2), bmfont_char(ord("R")),
                 bmfont_char(ord("x"), x=8, y=2, width=3, height=3, xoffset=0, yoffset=5,
                             xadvance=4)],
        "kerning": [dict(first=ord("R"), second=ord("x"), amount=-1)]} | changes

    def line(tag: str, values: dict[str, Any], end: str = "/>") -> str:
        words = [f'{key}="{value}"' if form == "xml" or key in ("face", "charset", "file", "letter")
                 else f"{key}={value}" for key, value in values.items()]
        return f"<{tag} {' '.join(words)}{end}\n" if form == "xml" else f"{tag} {' '.join(words)}\n"

    text = ""
    for tag, items in lines.items():
        is_list = tag in ("char", "kerning") or (tag == "page" and form == "xml")
        text += line(f"{tag}s", {"count": len(items)}, ">") if is_list else ""
        text += "".join(line(tag, values) for values in items)
        text += f"</{tag}s>\n" if is_list and form == "xml" else ""
    path.write_text(f'<?xml version="1.0"?>\n<font>\n{text}</font>\n' if form == "xml" else text)
    return path


def bmfont_char(code: int, **changes: Any) -> dict[str, Any]:
    """By default it shows the R, with the blank pixels that surround it."""
    return dict(id=code, x=0, y=0, width=7, height=9, xoffset=-1, yoffset=0, xadvance=6, page=0,
                chnl=15) | changes
