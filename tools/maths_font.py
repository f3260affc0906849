"""Make mlp/stage/maths.woff2 from STIX Two Math: python -m tools.maths_font STIXTwoMath.woff2

It keeps a twentieth of the glyphs. It adds italic subscripts and accented letters, which Unicode
or the original lacks. The source is in npm's @fontsource/stix-two-math.
"""

import string
import sys
import unicodedata
from pathlib import Path

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

from mlp.notation import SUBSCRIPTS, SUPERSCRIPTS, italic

NAME = "Playground Maths"
TARGET = Path(__file__).parents[1] / "mlp/stage/maths.woff2"
LETTERS = string.ascii_letters + "αβγδεηθλμξπρστφω"
SIGNS = "\xa0Δ∑∏∂∇√∞∈≈≠≤≥±×·−′→←↦⊙‖…⋯⋮ℝπ\u2009\u202f\u0302\u0303"
SCRIPT_SCALE, BELOW, ABOVE = 0.74, -165, 360  # heights are in thousandths of the type's size
ACCENTED = {"f\u0303": (590, 235), "y\u0302": (400, 0)}  # and where the accent goes
# Many fonts slant their cross, which then reads as the matrix X.
CROSS = [(160, -10), (50, 100), (270, 320), (50, 540), (160, 650), (380, 430)]

Placed = tuple[str, float, float, float]  # a glyph, its scale, and its x and y


def put_glyph(font: TTFont, name: str, pen: TTGlyphPen, width: float, character: str = "") -> None:
    font["glyf"][name] = glyph = pen.glyph()
    glyph.recalcBounds(font["glyf"])
    font["hmtx"][name] = round(width), glyph.xMin
    font.setGlyphOrder(font["glyf"].glyphOrder)
    for table in font["cmap"].tables if character else ():
        table.cmap[ord(character)] = name


def drawn(font: TTFont, pieces: list[Placed]) -> TTGlyphPen:
    glyphs, pen = font.getGlyphSet(), TTGlyphPen(None)
    for source, scale, x, y in pieces:
        outline = DecomposingRecordingPen(glyphs)
        glyphs[source].draw(outline)
        outline.replay(TransformPen(pen, (scale, 0, 0, scale, x, y)))
    return pen


def main(source: str) -> None:
    font = TTFont(source)
    options = Options(layout_features=[], hinting=False, drop_tables=["GSUB", "GPOS", "GDEF"])
    subsetter = Subsetter(options)
    subsetter.populate(text=string.printable + SIGNS + "".join(map(italic, LETTERS)))
    subsetter.subset(font)
    names, widths = font.getBestCmap(), font["hmtx"]

    for scripts, height in ((SUBSCRIPTS, BELOW), (SUPERSCRIPTS, ABOVE)):
        for small in scripts.values():
            glyph = names[ord(italic(unicodedata.normalize("NFKC", chr(small))))]
            width = SCRIPT_SCALE * widths[glyph][0] + 10
            pen = drawn(font, [(glyph, SCRIPT_SCALE, 10, height)])
            put_glyph(font, f"script{small}", pen, width, chr(small))

    pen = TTGlyphPen(None)
    pen.moveTo(CROSS[0])
    for corner in CROSS[1:] + [(760 - x, 640 - y) for x, y in CROSS]:  # the same, turned round
        pen.lineTo(corner)
    pen.closePath()
    put_glyph(font, "cross", pen, 740, "✗")

    rules = []
    for (letter, accent), (x, y) in ((tuple(pair), at) for pair, at in ACCENTED.items()):
        base, mark = names[ord(italic(letter))], names[ord(accent)]
        middle = (font["glyf"][mark].xMin + font["glyf"][mark].xMax) / 2
        pieces: list[Placed] = [(base, 1, 0, 0), (mark, 1, x - 130 - middle, y)]
        put_glyph(font, f"accented.{letter}", drawn(font, pieces), widths[base][0] + 60)
        rules.append(f"sub {base} {mark} by accented.{letter};")
    addOpenTypeFeaturesFromString(font, f"feature ccmp {{ {' '.join(rules)} }} ccmp;")

    for record in font["name"].names:  # the licence asks that a changed font has its own name
        if record.nameID in (1, 3, 4, 6):
            record.string = NAME.replace(" ", "") if record.nameID == 6 else NAME
    font.flavor = "woff2"
    font.save(TARGET)


if __name__ == "__main__":
    main(sys.argv[1])
