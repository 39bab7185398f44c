"""Draws a frame as an image of the real display: OLED pixels, or slanted red segments."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from picoteller.render.canvas import SCREEN_PAGES, SCREEN_WIDTH

GLASS = (8, 10, 16)
PIXEL = (205, 235, 255)
PIXEL_GAP = (140, 175, 205)
SEGMENT_LIT = (255, 60, 40)
SEGMENT_DARK = (40, 24, 26)
MARGIN = 4  # all lengths here are in OLED pixels

DIGIT_PITCH = 32
DIGIT_HEIGHT = 36
SEGMENT_HALF_WIDTH = 2.0
SLANT = 0.09
# The two ends (x0, y0, x1, y1) of each of a digit's segments, in the standard order a to g.
SEGMENT_ENDS = (
    (0, 0, 18, 0), (18, 0, 18, 18), (18, 18, 18, 36), (0, 36, 18, 36),
    (0, 18, 0, 36), (0, 0, 0, 18), (0, 18, 18, 18),
)  # fmt: skip
OVERSAMPLING = 3


def picture(frame: bytes | bytearray, digits: int, scale: int = 4) -> Image.Image:
    """`digits` is the number of 7-segment digits, or 0 for an OLED."""
    return _segments(frame, scale) if digits else _oled(frame, scale)


def strip_image(strip: bytes) -> Image.Image:
    return Image.frombytes("1", (8, len(strip)), strip).transpose(Image.Transpose.ROTATE_90)


def _oled(frame: bytes | bytearray, scale: int) -> Image.Image:
    lit = Image.new("1", (SCREEN_WIDTH + 2 * MARGIN, 8 * SCREEN_PAGES + 2 * MARGIN))
    for page in range(SCREEN_PAGES):
        strip = bytes(frame[page * SCREEN_WIDTH : (page + 1) * SCREEN_WIDTH])
        lit.paste(strip_image(strip), (MARGIN, MARGIN + 8 * page))
    lit = lit.resize((lit.width * scale, lit.height * scale), Image.Resampling.NEAREST)
    light = Image.new("RGB", lit.size, PIXEL)
    if scale >= 4:
        draw = ImageDraw.Draw(light)
        for at in range(scale - 1, lit.width, scale):
            draw.line((at, 0, at, lit.height), PIXEL_GAP)
            draw.line((0, at, lit.width, at), PIXEL_GAP)
    return Image.composite(light, Image.new("RGB", lit.size, GLASS), lit)


def _segments(frame: bytes | bytearray, scale: int) -> Image.Image:
    unit = scale * OVERSAMPLING
    size = (DIGIT_PITCH * len(frame) + 2 * MARGIN, DIGIT_HEIGHT + 4 * MARGIN)
    image = Image.new("RGB", (size[0] * unit, size[1] * unit), GLASS)
    draw = ImageDraw.Draw(image)
    for place, cell in enumerate(frame):
        left = 2 * MARGIN + DIGIT_PITCH * place
        for bit, ends in enumerate(SEGMENT_ENDS):
            corners = [
                ((left + x + SLANT * (DIGIT_HEIGHT - y)) * unit, (2 * MARGIN + y) * unit)
                for x, y in _hexagon(*ends)
            ]
            draw.polygon(corners, SEGMENT_LIT if cell >> bit & 1 else SEGMENT_DARK)
        dot = ((left + 24) * unit, (2 * MARGIN + DIGIT_HEIGHT) * unit)
        draw.circle(dot, SEGMENT_HALF_WIDTH * unit, SEGMENT_LIT if cell >> 7 else SEGMENT_DARK)
    image = image.reduce(OVERSAMPLING)
    return ImageChops.lighter(image, image.filter(ImageFilter.BoxBlur(scale // 2)))


def _hexagon(x0: float, y0: float, x1: float, y1: float) -> list[tuple[float, float]]:
    half, gap = SEGMENT_HALF_WIDTH, 0.6
    length = x1 - x0 + y1 - y0
    near, far = gap + half, length - gap - half
    outline = [
        (gap, 0.0),
        (near, half),
        (far, half),
        (length - gap, 0),
        (far, -half),
        (near, -half),
    ]
    if y0 == y1:
        return [(x0 + along, y0 + across) for along, across in outline]
    return [(x0 + across, y0 + along) for along, across in outline]
