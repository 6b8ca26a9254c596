"""The two kinds of failure that reach a user. Each message names the cause and the way out."""


class Refusal(Exception):
    """A command that cannot be carried out. Nothing has changed.

    `say` may be read aloud; `show` adds what only the GM may know.
    """

    def __init__(self, say: str, show: str = "") -> None:
        super().__init__(show or say)
        self.say = say
        self.show = show or say


class Unavailable(Exception):
    """A campaign, model, file or device that cannot be used."""
