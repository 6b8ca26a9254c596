"""Digits as they are said."""

_SMALL = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]


def in_words(digits: str) -> str:
    if len(digits) > 6 or digits.startswith("0"):
        return " ".join(_SMALL[int(digit)] for digit in digits)
    number = int(digits)
    if number < 20:
        return _SMALL[number]
    if number < 100:
        head, rest = _TENS[number // 10 - 2], number % 10
    else:
        unit, name = (100, "hundred") if number < 1000 else (1000, "thousand")
        head, rest = f"{in_words(str(number // unit))} {name}", number % unit
    return f"{head} {in_words(str(rest))}" if rest else head
