"""Writes docs/commands/, a page for each game, from the commands' own declarations."""

from collections import defaultdict
from pathlib import Path

from gmassist import rulesets

FOLDER = Path(__file__).parent / "commands"


def page(id: str) -> str:
    rules = rulesets.load(id)
    topics = defaultdict(list)
    for declaration, node in rules.grammar.nodes.items():
        examples = "<br>".join(f"`{example}`" for example in rules.examples(declaration))
        topics[declaration.topic].append(f"| {examples} | {declaration.help}{' Typed only.' * node.typed_only} |")
    lines = [
        f"# Commands: {rules.title}",
        "",
        f"Made by `docs/make_reference.py`. [The game's page](../games/{id}.md) explains its rules, and",
        "[Speaking to it](../speaking.md) how else a command may be worded.",
    ]
    for topic, rows in sorted(topics.items()):
        lines += ["", f"## {topic}", "", "| Say | What it does |", "|---|---|", *rows]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for id in rulesets.installed():
        (FOLDER / f"{id}.md").write_text(page(id), encoding="utf-8")
