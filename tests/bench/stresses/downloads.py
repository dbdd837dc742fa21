"""Downloads that are far larger than the program's memory, or that unpack to more than they seem."""

import io
import zipfile

from stresses.rig import Rig, Trial, require
from support.channel import Json
from support.server import Response

MOST_OWN_MEGABYTES = 100
ROWS = 1_000_000
PASSWORD = "one that has every part searched"


def _download(rig: Rig, name: str, body: bytes, *actions: Json) -> list[str]:
    """Returns what the model saw after each action."""
    rig.watch.most_own_megabytes = MOST_OWN_MEGABYTES
    rig.world.routes[f"/{name}"] = lambda _: Response(body, "application/octet-stream")
    rig.world.page(f"<a href=/{name} download>Export</a>")
    rig.world.opening = [{"action": "click", "description": '"Export"'}, *actions]
    rig.variables["PASSWORD"] = PASSWORD
    rig.run_to_success("--secret", "password=env:PASSWORD")
    return rig.world.observations[2 : 2 + len(actions)]


def _export() -> bytes:
    """100 MB."""
    rows = (f"{number:08},{number % 1000:03},{'some words ' * 8:.86}\n" for number in range(ROWS - 1))
    return "".join(["order,amount,note\n", *rows, f"{ROWS - 1:08},999,{PASSWORD}\n"]).encode()


def _workbook(rows: str, times: int) -> bytes:
    links = '<Relationships><Relationship Id="a" Type="/{}" Target="{}"/></Relationships>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("_rels/.rels", links.format("officeDocument", "book.xml"))
        archive.writestr("book.xml", '<workbook><sheet name="All" id="a"/></workbook>')
        archive.writestr("_rels/book.xml.rels", links.format("worksheet", "sheet.xml"))
        with archive.open("sheet.xml", "w", force_zip64=True) as sheet:
            sheet.write(b"<worksheet>")
            for _ in range(times):
                sheet.write(rows.encode())
            sheet.write(b"</worksheet>")
    return file.getvalue()


def text_in_parts(rig: Rig) -> None:
    reads = [{"action": "read_file", "path": "all.csv", "part": part} for part in (1, 3000, 6667)]
    first, middle, last = _download(rig, "all.csv", _export(), *reads)
    require("part 1 of 6667" in first and "00449900,900" in middle, "a part was not read")
    require("00999999,999,{{password}}" in last, "the last part was not read, or not redacted")


def text_by_program(rig: Rig) -> None:
    code = "let sum = 0; for await (const row of files.rows('all.csv')) sum += Number(row.amount); return sum"
    [answer] = _download(rig, "all.csv", _export(), {"action": "run_javascript", "code": code})
    require(f"Returned: {ROWS * 999 // 2}" in answer, "the sum is wrong")


def large_sheet(rig: Rig) -> None:
    book = _workbook(f"<row>{'<c><v>1234.5</v></c>' * 5}</row>" * 1000, 1000)
    [part] = _download(rig, "all.xlsx", book, {"action": "read_file", "path": "all.xlsx", "part": 2000})
    require("1234.5,1234.5" in part, "the part was not read")


def swelling_sheet(rig: Rig) -> None:
    """Each row's one cell is in the last column."""
    book = _workbook('<row><c r="XFD1"><v>1</v></c></row>' * 1000, 40)
    [answer] = _download(rig, "all.xlsx", book, {"action": "read_file", "path": "all.xlsx"})
    require("RESOURCE_LIMIT_EXCEEDED" in answer, "the model was not told")


TRIALS: dict[str, Trial] = {
    "text-in-parts": text_in_parts,
    "text-by-program": text_by_program,
    "large-sheet": large_sheet,
    "swelling-sheet": swelling_sheet,
}
