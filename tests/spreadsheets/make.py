"""Makes the samples in this folder, by having LibreOffice Calc save each one. The tests need only the results.

Run it with `soffice` on the path (on Debian, from libreoffice-calc-nogui). These were saved by LibreOffice 7.4.
"""

import subprocess
import tempfile
from datetime import date
from pathlib import Path

from openpyxl import Workbook
from openpyxl.comments import Comment

HERE = Path(__file__).parent


def book(**tabs):
    made = Workbook()
    made.remove(made.active)
    for title, rows in tabs.items():
        tab = made.create_sheet(title)
        for row in rows:
            tab.append(row)
    return made


def tabs():
    made = book(
        Docks=[["Name", "AGI", "Armor"], ["Docker", 1, 5], ["Foreman", 0, 10]],
        Old=[["Name", "AGI", "BLD", "WIL", "Armor"], ["Draft", 3, 3, 3, 30]],
        Tower=[["Character Name", "WIL"], ["Warden", 2]],
        Loot=[["Name", "Price"], ["Medkit", 20]],
        Plot=[["They arrive by night."]],
    )
    made["Old"].sheet_state = "hidden"
    return made


def merged():
    made = book(
        Enemies=[
            ["Enemies of act one"],
            ["Name", "Attributes", None, "Armor", "Notes"],
            [None, "AGI", "BLD"],
            ["The docks"],
            ["Ann", 1, 0, 15, "Armed"],
            ["Bob", 2],
            ["Cy", -1, "=B5+1", None, '=IF(B7>0,"Quick","")'],
            ["Di", 0, 1, "=D5*2"],
        ]
    )
    tab = made["Enemies"]
    for cells in ("A1:E1", "A2:A3", "B2:C2", "D2:D3", "E2:E3", "A4:E4", "D5:D7", "E5:E6", "B6:C6"):
        tab.merge_cells(cells)
    tab.row_dimensions[8].hidden = True
    tab["A5"].comment = Comment("Knows the code", "GM")
    return made


def faults():
    return book(Enemies=[["Name", "Defense", "Armor", "Notes"], ["Ann", date(2026, 2, 1), "=1/0", "=NA()"]])


def morphs():
    rows = [
        ["Name", "Wasp", "Hornet"],
        ["Kind", "Insectobot soldier", "semiboss"],
        ["Level", 2, 4],
        ["HP", 8, 20],
        ["Disciplines", "–", "2x HP"],
        ["Notes", 'Says "bzz",\nand stings', "Жало"],
    ]
    return book(Hive=rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for make in (tabs, merged, faults, morphs):
            make().save(Path(scratch, f"{make.__name__}.xlsx"))
        soffice = ["soffice", f"-env:UserInstallation=file://{scratch}/profile", "--headless"]
        subprocess.run([*soffice, "--convert-to", "xlsx", "--outdir", HERE, *Path(scratch).glob("*.xlsx")], check=True)
        utf_16 = "csv:Text - txt - csv (StarCalc):9,34,65535"
        subprocess.run([*soffice, "--convert-to", utf_16, "--outdir", HERE, Path(scratch, "morphs.xlsx")], check=True)
