"""Draw the app's icon into a folder, in the formats of Windows and macOS. Both are lists of PNGs."""

import struct
import sys
from importlib import resources
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(resources.files("gmassist_ui") / "icons/app.svg")).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    index, images = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    for size in _ICO_SIZES:
        image, offset = png(size), 6 + 16 * len(_ICO_SIZES) + len(images)
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        images += image
    return index + images


def icns() -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in _ICNS_SIZES.items()))


if __name__ == "__main__":
    Path(sys.argv[1], "gmassist.ico").write_bytes(ico())
    Path(sys.argv[1], "gmassist.icns").write_bytes(icns())
