"""A signature as PNG, black on white, as image-based verifiers expect. It needs no display."""

import io
import math

from PIL import Image, ImageDraw, PngImagePlugin

from sigcapture.drawing.picture import MAX_PIXELS, PictureStyle, lay_out
from sigcapture.model.signature import Signature

_FINEST = 4


def encode(signature: Signature, style: PictureStyle) -> bytes:
    width, height, lines, description = lay_out(signature, style)
    # Pillow's lines have hard edges, so they are drawn larger and then averaged.
    zoom = min(math.isqrt(MAX_PIXELS // (width * height)), _FINEST)
    sheet = Image.new("L", (width * zoom, height * zoom), "white")
    pen = ImageDraw.Draw(sheet)
    for line in lines:
        points, thickness = (line.points * zoom).round(), max(round(line.width * zoom), 1)
        pen.line(points.ravel().tolist(), "black", thickness)
        for x, y in (points - thickness // 2).tolist():
            pen.ellipse((x, y, x + thickness - 1, y + thickness - 1), "black")
    text, file = PngImagePlugin.PngInfo(), io.BytesIO()
    text.add_text("Description", description)
    sheet.reduce(zoom).save(file, "PNG", dpi=(style.dpi, style.dpi), pnginfo=text)
    return file.getvalue()
