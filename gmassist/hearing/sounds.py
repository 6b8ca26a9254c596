"""Speech sounds (ARPAbet): how alike two words sound, and how an invented spelling may be said."""

import re
import unicodedata
from functools import cache
from itertools import permutations

Sounds = tuple[str, ...]

VOWELS = frozenset(re.findall(r"\w+", "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW"))

# Sounds within one of these groups are easily taken for each other.
_NEIGHBOURS = (
    "AA AO, AA AH, AA AE, AE EH, AH IH, AH EH, AH UH, AH ER, AH OW, AO OW, EH IH, EH EY, IH IY, UH UW, "
    "AA AW, AA AY, ER R, IY Y, UW W, P B, T D, K G, F V, S Z, TH DH, F TH, SH ZH CH JH, S SH, M N NG, B V"
)
_KIN = "P T K, B D G, F TH S, V DH Z, L R W, V W, V D"  # and these, less easily

# What a spelling may stand for, likeliest first. The first pattern that matches is used.
# Invented names are read the English way or with Italian vowels, so most vowels have both.
_V, _C = "[aeiouy]", "[^aeiouy]"
_SILENT_E = f"(?={_C}e$)"
_SPELLINGS = (
    ("ology$", "AA L AH JH IY"),
    ("tion", "SH AH N"),
    (f"(?<=...)(?<={_C})le$", "AH L|L EY"),
    ("ing$", "IH NG"),
    ("ous$", "AH S"),
    ("^ps", "S"),
    ("^(kn|gn)", "N|G N"),
    ("^x", "Z|SH"),
    (f"^re(?={_C}{_V})", "R IY|R EH|R EY"),
    ("tch", "CH"),
    ("sch", "SH|S K"),
    ("ch(?=[rl])|ck|kh|kk|cq", "K"),
    ("ch", "CH|K|SH"),
    ("sh", "SH"),
    ("zh", "ZH|Z"),
    ("th", "TH|T"),
    ("ph", "F"),
    ("igh", "AY"),
    ("gh", "G|"),
    ("wh", "W"),
    (f"ng(?!{_V})", "NG"),
    ("n(?=[kxq])", "NG"),
    ("qu", "K W|K"),
    ("x+", "K S"),
    ("dg|j", "JH|Y"),
    ("c(?=[eiy])", "S|K|CH"),
    ("[cq]+", "K"),
    ("g(?=[eiy])", "G|JH"),
    (f"(?<={_V})s(?={_V})", "S|Z"),
    ("(?<=[bdglmnrvwe])s$", "Z|S"),
    (f"(?<={_V})h(?!{_V})|(?<={_C})h", ""),
    ("h", "HH"),
    (f"(?:^|(?<={_V}))y(?={_V})", "Y"),
    (f"y(?={_V})", "IY|Y|AY"),
    (f"ar+(?!{_V})", "AA R|ER"),
    (f"or+(?!{_V})", "AO R|ER"),
    (f"[eu]r+(?!{_V})", "ER|EH R"),
    (f"[iy]r+(?!{_V})", "ER|IH R"),
    ("o(?=r)", "AO|AH"),
    ("a(?=r)", "AA|EH|AH"),
    ("e(?=r)", "EH|IH|AH"),
    ("aa", "AA"),
    ("ae", "EY|AY|IY|EY EH"),
    (f"ay(?={_V})", "AY|EY|AA Y"),
    ("a[iy]", "EY|AY"),
    ("au|aw(?![aeiou])", "AO|AW"),
    ("ee|ii", "IY"),
    ("ea$", "IY AH|EY AH"),
    ("ea", "IY|EH|IY AH"),
    ("ey$|ie$", "IY|EY"),
    ("e[iy]", "EY|AY|IY"),
    ("eu|ew", "UW|Y UW|IY AH"),
    ("ie", "IY|IY EH|IY AH|AY"),
    ("oo", "UW|UH"),
    ("oa|oe", "OW|OW AH"),
    ("o[iy]", "OY"),
    ("ou|ow", "OW|AW|UW"),
    ("ue$", "UW"),
    (f"[ie](?={_V})", "IY|AY|EY"),
    (f"a{_SILENT_E}", "EY|AA"),
    (f"e{_SILENT_E}", "IY|EH"),
    (f"[iy]{_SILENT_E}", "AY|IY"),
    (f"o{_SILENT_E}", "OW"),
    (f"u{_SILENT_E}", "UW|Y UW"),
    ("(?<=...)e$", "|EY|IY"),
    ("ah?$", "AH|AA"),
    ("e$", "IY|EY"),
    ("[iy]$", "IY|AY"),
    ("oh?$", "OW"),
    ("u$", "UW"),
    (f"a(?={_C}?{_V})", "AA|AH|AE|EY"),
    (f"e(?={_C}?{_V})", "EH|IY|AH|EY"),
    (f"[iy](?={_C}?{_V})", "IH|IY|AY|AH"),
    (f"o(?={_C}?{_V})", "OW|AA|AH"),
    (f"u(?={_C}?{_V})", "UW|AH|Y UW"),
    ("a", "AE|AA|AH"),
    ("e", "EH|AH"),
    ("[iy]", "IH|IY"),
    ("o", "AA|OW|AH"),
    ("u", "AH|UH|UW"),
    *((f"{letter}+", letter.upper()) for letter in "bdfgklmnprstvwz"),
)
_RULES = [(re.compile(pattern), [tuple(way.split()) for way in ways.split("|")]) for pattern, ways in _SPELLINGS]
_DIFFERENCES = {
    pair: gap
    for gap, groups in ((0.7, " ".join(VOWELS)), (0.6, _KIN), (0.4, _NEIGHBOURS))
    for group in groups.split(",")
    for pair in permutations(group.split(), 2)
}
_GUESSES = 24


def plain_letters(spelling: str) -> str:
    """Lower case, without accents, apostrophes or hyphens."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", spelling.casefold()))


def guess(spelling: str) -> list[Sounds]:
    """Ways to say a word that no dictionary has, likeliest first."""
    letters, position = plain_letters(spelling), 0
    ways: list[tuple[float, Sounds]] = [(0, ())]
    while position < len(letters):
        found, options = next(
            (found, options) for pattern, options in _RULES if (found := pattern.match(letters, position))
        )
        longer = ((cost + rank**0.5, sounds + option) for cost, sounds in ways for rank, option in enumerate(options))
        ways, position = sorted(longer)[:_GUESSES], found.end()
    return list(dict.fromkeys(sounds for _, sounds in ways if sounds))


@cache
def neighbours(sound: str) -> list[tuple[float, str]]:
    """Sounds like this one, each with its difference: 0 would be the same sound, and 1 an unrelated one."""
    return sorted((gap, other) for (one, other), gap in _DIFFERENCES.items() if one == sound and gap < 0.7)


def distance(first: Sounds, second: Sounds) -> float:
    """An edit distance in which alike sounds cost less."""
    row = [float(count) for count in range(len(second) + 1)]
    for a in first:
        above, row = row, [row[0] + 1]
        for index, b in enumerate(second):
            change = 0 if a == b else _DIFFERENCES.get((a, b), 1)
            row.append(min(above[index] + change, above[index + 1] + 1, row[index] + 1))
    return row[-1]
