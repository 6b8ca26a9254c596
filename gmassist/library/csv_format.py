"""Creatures in a spreadsheet, for every game: a row each, with the sheet words as columns."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from gmassist.errors import Refusal
from gmassist.library import gear_words
from gmassist.library.checking import blank, blank_play, checked, stat_called
from gmassist.library.json_format import require_game, sheet_entry
from gmassist.rulesets import Ruleset
from gmassist.table.importing import ABOUT, NOTES, Draft, Importer, one_line, plain
from gmassist.table.reply import Asking
from gmassist.table.sheet import Kind
from gmassist.table.state import Creature
from gmassist.table.words import listed, plural

MOST_ROWS = 5000
MOST_ROWS_ABOVE = 30

_OWN = "own: "  # before a statistic that only some creatures have, where the game would not know it for one
_COLUMNS = {name: name for name in ("name", "player", "gear", "items", "nicknames", ABOUT, NOTES, "game")} | {
    **dict.fromkeys(("creature", "character", "creature name", "character name"), "name"),
    **dict.fromkeys(("pc", "is player"), "player"),
    "belongings": "items",
    "note": NOTES,
    "description": ABOUT,
    "ruleset": "game",
}
_YES, _NO = ("yes", "y", "true", "1", "x", "player", "pc"), ("", "no", "n", "false", "0", "npc")
_NOTHING = ("", "-", "–", "—", "n/a", "#n/a", "na", "null", "none")
_END = "\ufeff"  # never in the text, which has lost its BOMs
_FORMULA = re.compile(r"'*[=+\-@]")


def written(rules: Ruleset, creatures: Sequence[Creature]) -> str:
    """Save it with a BOM, or Excel will not take it for UTF-8."""
    rows = [_row(rules, creature) for creature in creatures]
    used = {column: None for row in rows for column, cell in row.items() if cell != ""}
    last = ("gear", "items", "nicknames", ABOUT, NOTES, "game")
    known = [stat.label for stat in rules.stats if stat.label in used or not creatures]
    own = sorted(used.keys() - {"name", "player", *known, *last})
    columns = ["name", "player", *known, *own, *(name for name in last if name in used or name == "gear")]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(column, "")) for column in columns] for row in rows)
    return text.getvalue()


class Spreadsheet(Importer):
    name = "a spreadsheet with a “name” column"

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._gear_columns = {word: kind.name for kind in rules.gear_kinds for word in (kind.name, plural(kind.name))}

    def from_text(self, text: str) -> list[Draft]:
        headers = (
            (sum(bool(self._meaning(cell)) for cell in cells), -number, separator, cells)
            for separator in ",;\t|"
            for number, cells in islice(_rows(text[:100_000], separator, strict=False), MOST_ROWS_ABOVE)
            if "name" in map(self._meaning, cells)
        )
        known, above, separator, header = max(headers, default=(0, 0, "", []))
        if known < 2:
            return []
        self._check_header(header)
        rows = [(number, cells) for number, cells in _rows(text, separator) if number > -above and cells != header]
        if len(rows) > 1 and rows[-1][1][0].lower().rstrip(":") in ("total", "totals", "sum"):
            rows.pop()
        if not 0 < len(rows) <= MOST_ROWS:
            raise Refusal(f"The spreadsheet has {len(rows):,} rows under its header. Give it from 1 to {MOST_ROWS:,}.")
        return [self._numbered(number, header, cells) for number, cells in rows]

    def _meaning(self, heading: str) -> str:
        """What a column holds: one of ours, a kind of gear, or a statistic. Empty if it is not known."""
        heading = " ".join(heading[:200].lower().replace("_", " ").split()).strip(":*")
        if stat := stat_called(self._rules, heading):
            return stat.name
        if (size := re.fullmatch(r"max(?:imum|\.)? (.+)", heading)) and (stat := stat_called(self._rules, size[1])):
            return f"max {stat.name}" if stat.kind is Kind.POOL else ""
        return _COLUMNS.get(heading) or self._gear_columns.get(heading.rstrip(" 0123456789"), "")

    def _check_header(self, header: list[str]) -> None:
        meanings = [self._meaning(heading) for heading in header]
        for heading, meaning in zip(header, meanings, strict=True):
            if meaning and meanings.count(meaning) > 1 and meaning not in ("gear", *self._gear_columns):
                raise Refusal(f"The column “{heading}” is there twice. Remove one.")

    def _numbered(self, number: int, header: list[str], cells: list[str]) -> Draft:
        try:
            if any(cells[len(header) :]):
                raise Refusal("It has more cells than the header. Put quotes round any cell that holds a separator.")
            draft = self._draft(list(zip(header, cells, strict=False)))
            checked(self._rules, draft)  # here, so that a refusal can name the row
        except Refusal as refusal:
            raise Refusal(f"Row {number}: {refusal.show}") from None
        return draft

    def _draft(self, cells: list[tuple[str, str]]) -> Draft:
        rules, fields, strange = self._rules, dict[str, str](), dict[str, str]()
        sheet: dict[str, int | str] = {}
        lines: list[str] = []
        # The size of a pool comes last, so that it stands where a sheet also says what is left.
        for heading, cell in sorted(cells, key=lambda pair: self._meaning(pair[0]).startswith("max ")):
            meaning = self._meaning(heading)
            stat = rules.stat.get(meaning) or rules.stat.get(meaning.removeprefix("max "))
            is_text = stat.kind is Kind.LABEL if stat else meaning in ("name", ABOUT, NOTES, "nicknames")
            if not cell or (cell.lower() in _NOTHING and not is_text):
                continue
            if stat or self._is_own_stat(heading, cell):
                sheet.update([sheet_entry(rules, stat.name if stat else heading.lower().removeprefix(_OWN), cell)])
            elif meaning == "gear":
                lines += _lines(cell)
            elif meaning in self._gear_columns:
                lines += [f"{meaning} {re.sub(f'(?i)^{meaning} ', '', line)}" for line in _lines(cell)]
            elif meaning:
                fields[meaning] = cell
            else:
                strange[one_line(heading) or "no heading"] = cell
        require_game(rules, fields.get("game", ""))
        if (side := fields.get("player", "").lower()) not in (*_YES, *_NO, "ally"):
            raise Refusal(f"“player” is “{side[:40]}”. Write yes, no or ally.")
        notes = "\n".join(filter(None, (fields.get(NOTES), *(f"{k}: {v}" for k, v in strange.items()))))
        creature = Creature(
            "",
            one_line(fields.get("name", "")),
            side in _YES,
            tuple(_lines(fields.get("nicknames", ""))),
            ally=side == "ally",
            sheet=sheet,
            items=dict(map(_item, _lines(fields.get("items", "")))),
            marks={ABOUT: one_line(fields.get(ABOUT, "")), NOTES: notes},
        )
        warnings = (f"Kept as notes, since they are not on this game's sheet: {listed(strange)}.",) if strange else ()
        return Draft(gear_words.with_lines(rules, creature, lines), warnings)

    def _is_own_stat(self, heading: str, cell: str) -> bool:
        return not self._meaning(heading) and (
            heading.lower().startswith(_OWN) or _reads_as_stat(self._rules, heading, cell)
        )


def _row(rules: Ruleset, creature: Creature) -> dict[str, int | str]:
    pools = rules.made_up_pools(creature)
    return {
        **{_heading(rules, name, value): value for name, value in creature.sheet.items() if name not in pools},
        "name": creature.name,
        "player": "yes" if creature.player else "ally" if creature.ally else "no",
        "gear": _cell(gear_words.lines_for(rules, creature)),
        "items": _cell([f"{count} {item}" for item, count in creature.items.items()]),
        "nicknames": _cell(creature.nicknames),
        ABOUT: str(creature.marks.get(ABOUT, "")),
        NOTES: str(creature.marks.get(NOTES, "")),
        "game": rules.id,
    }


def _heading(rules: Ruleset, name: str, value: int | str) -> str:
    if name in rules.stat:
        return rules.stat[name].label
    return name.title() if name not in _COLUMNS and _reads_as_stat(rules, name, str(value)) else f"{_OWN}{name}"


def _reads_as_stat(rules: Ruleset, heading: str, cell: str) -> bool:
    """Whether `add npc ... with` would take it, as it takes a new skill in some games."""
    if len(heading) > 60 or len(cell) > 20:
        return False
    entry = rules.grammar.value("entry", f"{heading} {sheet_entry(rules, heading, cell)[1]}", blank(rules).scope)
    if entry is None or entry.stat.lower() != heading.lower():
        return False
    try:
        rules.created(blank_play(rules), Creature("", "", sheet={heading.lower(): entry.value}))
    except (Asking, Refusal):  # the game would need to know more of it
        return False
    return True


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, numbered as a spreadsheet numbers them."""
    number = 0
    try:
        # An open quote would swallow the rows below it. A mark at the end shows that up.
        reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                raise csv.Error("a quote is never closed")
            number += 1
            cells = [plain(cell) for cell in row]
            if any(cells) and not (cells[0].startswith("#") and not any(cells[1:])):
                yield number, [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]
    except csv.Error as error:
        if strict:
            raise Refusal(f"Row {number + 1} cannot be read ({error}). Check its quotes.") from None


def _inert(cell: int | str) -> int | str:
    """An apostrophe keeps a spreadsheet from running a text as a formula. Reading takes it off again."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _lines(cell: str) -> list[str]:
    """A cell lists things a line each, or on one line with semicolons."""
    lines = cell.splitlines() if "\n" in cell or cell.startswith("{") else cell.split(";")
    return [one_line(line) for line in lines if line.strip(" ;")]


def _cell(lines: Sequence[str]) -> str:
    """A lone line that holds a semicolon gets a second, so that it is not split there."""
    return "\n".join((*lines, ";") if len(lines) == 1 and ";" in lines[0] else lines)


def _item(line: str) -> tuple[str, int]:
    found = re.fullmatch(r"(\d{1,9}) (?:[x×] )?(.+)", line.lower())
    return (found[2], int(found[1])) if found else (line.lower(), 1)
