"""A small workbook can unpack into any amount of work, and is refused before that is done."""

import io
import time
import zipfile

import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from combatlog.engine.kernel.errors import Refused
from combatlog.sheets.workbook import worksheets
from tests.sheets.examples import workbook

BOOK = workbook(Heroes=[["Name", "Dex"], ["Ada", 7]])
CELLS, STYLES, SHEETS = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"
TYPES, TEXTS = "[Content_Types].xml", "xl/sharedStrings.xml"
A_SHEET = '<sheet name="S" sheetId="2" r:id="rId1"/>'
SETTINGS = "too many styles, sheets or other settings"


def padded(*additions, more=()):
    """Each addition is a part, an element, and what to put at the end of that element."""
    with zipfile.ZipFile(io.BytesIO(BOOK)) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    parts[TEXTS] = f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>Imp</t></si></sst>'
    listing = (TYPES, "Types", f'<Override PartName="/{TEXTS}" ContentType="{SHARED_STRINGS}"/>')
    for name, element, padding in (listing, *additions):
        assert f"</{element}>" in parts[name]
        parts[name] = parts[name].replace(f"</{element}>", f"{padding}</{element}>", 1)
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in (parts | dict(more)).items():
            book.writestr(name, content)
    return saved.getvalue()


def a_rule_for(cells):
    return f'<dataValidations><dataValidation sqref="{cells}"/></dataValidations>'


TOO_MUCH = {
    "styles": (SETTINGS, lambda: padded((STYLES, "cellXfs", "<xf/>" * 1_500_000))),
    "fewer styles": (SETTINGS, lambda: padded((STYLES, "cellXfs", "<xf/>" * 50_000))),
    "sheets": (SETTINGS, lambda: padded((SHEETS, "sheets", A_SHEET * 30_000))),
    "fewer sheets": ("too many", lambda: padded((SHEETS, "sheets", A_SHEET * 20_000))),
    "one long sheet many times": (
        "too many sheets",
        lambda: padded((SHEETS, "sheets", A_SHEET * 50), (CELLS, "row", " " * 2**20)),
    ),
    "parts": ("too many sheets", lambda: padded(more={str(n): "" for n in range(2_000)})),
    "types": (SETTINGS, lambda: padded((TYPES, "Types", "<Default/>" * 500_000))),
    "links": (
        SETTINGS,
        lambda: padded(("xl/_rels/workbook.xml.rels", "Relationships", "<a/>" * 10**6)),
    ),
    "texts": ("too many different texts", lambda: padded((TEXTS, "sst", "<si/>" * 10**6))),
    "runs of text": (SETTINGS, lambda: padded((TEXTS, "si", "<r/>" * 10**6))),
    "one row": ("too many cells", lambda: padded((CELLS, "row", "<c/>" * 2 * 10**6))),
    "ranges": (SETTINGS, lambda: padded((CELLS, "worksheet", a_rule_for("A1 " * 2 * 10**6)))),
    "number format": (
        "number format that is too long",
        lambda: padded((STYLES, "styleSheet", f'<numFmt formatCode="{"0" * 9_000}"/>')),
    ),
    "one long text many times": (
        "too much text",
        lambda: padded(
            (TEXTS, "sst", f"<si><t>{'x ' * 10**6}</t></si>"),
            (CELLS, "row", '<c t="s"><v>1</v></c>' * 150),
        ),
    ),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_too_much_of_any_part_is_refused_quickly(kind):
    limit, make = TOO_MUCH[kind]
    raw, began = make(), time.process_time()
    with pytest.raises(Refused, match=limit):
        worksheets(raw)
    assert time.process_time() - began < 3


def test_a_workbook_with_many_styles_and_a_large_picture_is_read():
    style = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"><alignment wrapText="1"/></xf>'
    raw = padded((STYLES, "cellXfs", style * 5_000), more={"xl/media/map.png": "<" * 5 * 2**20})
    assert [line.cells for line in worksheets(raw)["Heroes"]] == [["Name", "Dex"], ["Ada", "7"]]


def test_a_workbook_with_a_sheet_for_each_of_three_hundred_monsters_is_read():
    sheets = worksheets(workbook(**{f"M{n}": [["Name"], [f"Imp {n}"]] for n in range(300)}))
    assert (len(sheets), sheets["M299"][1].cells) == (300, ["Imp 299"])
