"""Foundry's descriptions, with their HTML and inline links, as the text of the book."""

import html
import re

from gmassist.table.importing import plain

_HIDDEN = re.compile(
    r"<(script|style)\b(?:.*?</\1>|.*)|<span[^<>]*(?:action-glyph|pf2-icon)[^<>]*>[^<]*</span>", re.I | re.S
)
_OLD_CHECK = re.compile(r"<span([^<>]*data-pf2-check[^<>]*)>([^<]*)</span>")
_BREAK = re.compile(r"</?(?:p|br|hr|li|tr|div|h\d)\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*>")
_INSIDE = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*"  # brackets nest, here up to three deep
_LINK = re.compile(
    rf"(?:@(?P<kind>[A-Za-z]+)\[(?P<body>{_INSIDE})\]|\[\[(?P<roll>{_INSIDE})\]\])(?:\{{(?P<label>[^{{}}]*)\}})?"
)
_TYPED_PART = re.compile(r"([^\[\],]{1,80})\[([^\[\]]*)\]")
_SAVES = ("fortitude", "reflex", "will")


def text_of(description: str, level: int = 0) -> str:
    text = _OLD_CHECK.sub(_old_check, _HIDDEN.sub("", description))
    text = html.unescape(_TAG.sub("", _BREAK.sub("\n", text)))
    text = _LINK.sub(lambda link: _link(link, level), text)
    lines = (" ".join(line.split()) for line in plain(text).replace(" damage damage", " damage").splitlines())
    return "\n".join(filter(None, lines))


def _link(link: re.Match[str], level: int) -> str:
    kind, body, label = (link["kind"] or "").lower(), link["body"] or "", link["label"]
    if kind == "check":
        return _check(body)
    if kind == "damage":
        return label if label and re.search(r"\d \w", label) else _damage(body.partition("|")[0], level)
    if label:
        return label
    if link["roll"] is not None:
        return _roll(link["roll"], level)
    if kind == "template":
        options = _options(body)
        return f"{options.get('distance', '?')}-foot {options['type']}"
    return "" if kind == "localize" else body.rpartition(".")[2]


def _options(body: str) -> dict[str, str]:
    """`reflex|dc:20|basic` and `type:reflex|dc:20|basic:true` give the same."""
    pairs = [part.strip().lower().partition(":") for part in body.split("|")]
    return {"type": pairs[0][0]} | {name: value if colon else "true" for name, colon, value in pairs}


def _check(body: str) -> str:
    options = _options(body)
    dc = f"DC {options['dc']} " if options.get("dc", "").isdecimal() else ""
    name = "flat check" if options["type"] == "flat" else options["type"].replace("-", " ").title()
    return f"{dc}{'basic ' * (options.get('basic') == 'true' and options['type'] in _SAVES)}{name}"


def _old_check(span: re.Match[str]) -> str:
    dc = re.search(r"data-pf2-dc=[\"'](\d+)", span[1])
    return f"DC {dc[1]} {span[2]}" if dc and "DC" not in span[2] else span[2]


def _damage(formula: str, level: int) -> str:
    formula = re.sub(r"@actor\.level\b", str(level), formula)
    # `(2[splash])[fire]` gives one amount two words.
    formula = re.sub(r"\(([^()\[\]]{1,40})\[(\w+)\]\)\[", r"\1[\2,", formula)
    parts = [
        f"{re.sub(r'[(){} ]', '', dice).lstrip('+')} {' '.join(sorted(words.split(','), key='persistent'.__ne__))}"
        for dice, words in _TYPED_PART.findall(formula)
    ]
    return " plus ".join(parts) or formula.strip("(){}")


def _roll(roll: str, level: int) -> str:
    command, _, rest = roll.partition(" ") if roll.startswith("/") else ("", "", roll)
    if command == "/act":
        action, dc = rest.partition(" ")[0], re.search(r"dc=(\d+)", rest)
        return action.replace("-", " ").title() + (f" DC {dc[1]}" if dc else "")
    return _damage(rest.partition("#")[0].strip(), level)
