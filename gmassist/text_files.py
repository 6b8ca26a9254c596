"""Text as people really save it: UTF-8 or UTF-16, with a BOM or without, Windows-1252, and any line ending."""

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO

from gmassist.errors import Unavailable

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WINDOWS_1252 = "gmassist-windows-1252"
_LINE_END = re.compile(r"\r\n?|[\n\u2028\u2029]")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_1252, _as_windows_1252)


def decode(data: bytes) -> str:
    """The whole text, with `\\n` for every line ending."""
    return _LINE_END.sub("\n", _decoder(data[:4]).decode(data, final=True)).replace("\ufeff", "")


def lines(stream: BinaryIO, name: str, longest: int) -> Iterator[str]:
    """Each line as soon as it has arrived, cut to `longest` letters so that an endless one takes no memory."""
    read = getattr(stream, "read1", stream.read)
    chunk = read(1 << 16)
    if len(chunk) == 1 and chunk not in b"\r\n":
        chunk += read(1 << 16)
    decoder, begun = _decoder(chunk[:4]), ""
    while True:
        text = decoder.decode(chunk, final=not chunk).replace("\ufeff", "")
        if "\0" in text:
            raise Unavailable(f"{name} is not a text file. Save the commands as plain text, one a line.")
        *whole, begun = _LINE_END.split(begun + text)
        yield from (line[:longest] for line in whole)
        begun = begun[:longest]
        if not chunk:
            yield begun
            return
        chunk = read(1 << 16)


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    encoding = next((name for bom, name in _BOMS if start.startswith(bom)), None)
    if encoding is None and len(start) > 1 and (start[0] == 0) != (start[1] == 0):
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    return codecs.getincrementaldecoder(encoding or "utf-8")("replace" if encoding else _WINDOWS_1252)
