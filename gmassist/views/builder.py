"""Building any command a word at a time, so that each can be reached by mouse."""

from typing import NamedTuple

from gmassist.errors import Refusal
from gmassist.game import Game
from gmassist.language.declaration import Declaration
from gmassist.language.sentence import Sentence
from gmassist.language.tokens import SOFT, normal, tokenize


class Next(NamedTuple):
    words: tuple[str, ...]  # the likeliest first
    gaps: tuple[str, ...]  # what may be typed instead, such as `number`


def commands(game: Game, holding: str = "") -> dict[str, list[Declaration]]:
    """By topic."""
    topics: dict[str, list[Declaration]] = {}
    for each in sorted(game.rules.grammar.declarations.values(), key=lambda each: -each.weight):
        if holding.casefold() in " ".join((each.name, each.topic, each.help, *game.rules.examples(each))).casefold():
            topics.setdefault(each.topic, []).append(each)
    return topics


def what_next(game: Game, declaration: Declaration, text: str) -> Next:
    """How the words so far can go on, within this one command."""
    try:
        sentence = Sentence(text, game.context.scope, expected=[])
        game.rules.grammar.nodes[declaration].remembered(sentence, 0)
    except Refusal:
        return Next((), ())
    expected = list({normal(word): word for word in reversed(sentence.expected or ()) if word[0] != "'"}.values())[::-1]
    in_examples = {token.word for example in game.rules.examples(declaration) for token in tokenize(example)} - SOFT
    names = {creature.name for creature in game.table.creatures}
    words = sorted((w for w in expected if w[0] != "‹"), key=lambda w: (normal(w) not in in_examples, w not in names))
    return Next(tuple(words), tuple(w.strip("‹›") for w in expected if w[0] == "‹"))
