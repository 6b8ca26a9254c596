"""The story and the log as Markdown. The players' version is made only of what was read aloud or marked public."""

import re
from dataclasses import dataclass
from datetime import date

from gmassist.campaign.recap import GAME_NIGHT
from gmassist.campaign.store import Campaign, LogEntry

# Wherever they stand, these could start markup, HTML, a table, a link or an entity.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&]|(?<=\w):(?=//)|(?<=www)\.|(?<=\w)@(?=\w)")
_BLOCK_START = re.compile(r"^(?:[-+=]|(\d+)(?=[.)](?: |$)))")


@dataclass(frozen=True)
class Evening:
    number: int  # 0 for all that came before the first game night
    entries: tuple[LogEntry, ...]

    @property
    def title(self) -> str:
        day = date.fromtimestamp(self.entries[0].at).isoformat()
        return f"Game night {self.number}, {day}" if self.number else f"From the start, {day}"


def evenings(campaign: Campaign) -> list[Evening]:
    """The steps that stand, split where each game night starts."""
    parts: list[list[LogEntry]] = [[]]
    for entry in reversed(campaign.log(campaign.head)):
        if entry.kind == GAME_NIGHT:
            parts.append([])
        parts[-1].append(entry)
    return [Evening(number, tuple(entries)) for number, entries in enumerate(parts) if entries]


def markdown(campaign: Campaign, chosen: list[Evening], *, players: bool, log: bool = True) -> str:
    """Each evening's story, and unless `log` is off every step of it."""
    standing = {entry.id for entry in campaign.story()}
    lines = [f"# {_text(campaign.path.stem if campaign.path else 'Campaign')}"]
    if not players:
        lines += ["", "*The GM's version, with secrets.*"]
    for evening in chosen:
        told = (entry for entry in evening.entries if entry.id in standing and entry.kind != GAME_NIGHT)
        story = [f"- {_text(line.text)}" for entry in told for line in entry.story if line.public or not players]
        lines += ["", f"## {evening.title}", "", *(story or ["Nothing for the recap."])]
        if steps := [line for entry in evening.entries if log for line in _step(entry, players=players)]:
            lines += ["", "### Log", "", *steps]
    return "\n".join(lines if chosen else [*lines, "", "Nothing has happened yet."]) + "\n"


def _step(entry: LogEntry, *, players: bool) -> list[str]:
    if players:
        return [f"- {_text(entry.say)}"] if entry.say else []
    account = [f"  - {_text(line)}" for line in entry.show.splitlines() if line.strip()]
    return [f"- **{_text(entry.command)}**", *account]


def _text(text: str) -> str:
    """One line that Markdown shows exactly as it is."""
    text = " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())
    text = _MARKUP.sub(lambda mark: {"<": "&lt;", ">": "&gt;", "&": "&amp;"}.get(mark[0], f"\\{mark[0]}"), text)
    return _BLOCK_START.sub(lambda start: f"{start[1]}\\" if start[1] else f"\\{start[0]}", text)
