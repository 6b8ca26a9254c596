"""Rebuild pronunciations.txt: `pip install pocketsphinx`, then run this with the Vosk model's folder.

The table holds the words that both Vosk and the CMU dictionary know, commonest first: all the
common ones, and of the rest those short enough to be a piece of a name.
"""

import sys
from pathlib import Path

import pocketsphinx
import vosk

COMMON_WORDS = 15_000
LONGEST_PIECE = 5  # sounds


def main(model_folder: str) -> None:
    model = vosk.Model(model_folder)
    config = pocketsphinx.Config()
    frequencies = pocketsphinx.NGramModel(config, pocketsphinx.LogMath(), config["lm"])
    ways: dict[str, list[str]] = {}
    for line in Path(config["dict"]).read_text(encoding="utf-8").splitlines():
        entry, sounds = line.split(maxsplit=1)
        word = entry.partition("(")[0]
        if word.replace("'", "").isalpha() and word[0] != "'" and model.vosk_model_find_word(word) >= 0:
            ways.setdefault(word, []).append(sounds)
    ranked = sorted(ways, key=lambda word: (-frequencies.prob([word]), word))
    lines = [
        f"{word} {sounds}\n"
        for rank, word in enumerate(ranked)
        for sounds in ways[word]
        if rank < COMMON_WORDS or len(sounds.split()) <= LONGEST_PIECE
    ]
    Path(__file__).with_name("pronunciations.txt").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
