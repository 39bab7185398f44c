"""Lays out the manual's screenshots: grids of 7-segment frames, and captioned OLED screens."""

from PIL import Image

from picoteller.render.font import Font
from picoteller.render.segments import SegmentRenderer
from picoteller.render.view import View
from picoteller_host.errors import UserError
from picoteller_host.languages import words_of
from picoteller_sim.scenario.display.frame_to_image import picture, strip_image

GAP = 4
FRAMES_ACROSS = 3
CASE = (28, 96, 88)
CAPTION = (255, 244, 214)
CAPTION_SCALE = 4
CAPTION_LINES = 2
CAPTION_PITCH = 10 * CAPTION_SCALE
BORDER = 20


def segment_words(view: View, digits: int) -> Image.Image:
    """Returns a grid of all the frames that a 7-segment display cycles through to show `view`."""
    renderer = SegmentRenderer(digits, words_of(segments=True))
    frames = [bytes(renderer.draw(view, 0))]
    while renderer.next_ms is not None and renderer.next_ms < renderer.cycle_ms:
        frames.append(bytes(renderer.draw(view, renderer.next_ms)))
    images = [picture(frame, digits, scale=1) for frame in frames]
    width, height = images[0].width + GAP, images[0].height + GAP
    across = 2 if len(images) == 4 else min(len(images), FRAMES_ACROSS)
    down = -(-len(images) // across)
    sheet = Image.new("RGB", (across * width - GAP, down * height - GAP), "white")
    for place, image in enumerate(images):
        sheet.paste(image, (place % across * width, place // across * height))
    return sheet


def captioned(frame: bytes, caption: str) -> Image.Image:
    screen = picture(frame, 0)
    top = screen.height + 2 * BORDER
    size = (screen.width + 2 * BORDER, top + CAPTION_LINES * CAPTION_PITCH + BORDER // 2)
    image = Image.new("RGB", size, CASE)
    image.paste(screen, (BORDER, BORDER))
    lines = Font().wrap(caption, screen.width // CAPTION_SCALE)
    if len(lines) > CAPTION_LINES:
        raise UserError(f"this caption needs more than {CAPTION_LINES} lines: {caption}")
    for row, line in enumerate(lines):
        ink = strip_image(line).resize((len(line) * CAPTION_SCALE, 8 * CAPTION_SCALE))
        image.paste(CAPTION, ((image.width - ink.width) // 2, top + row * CAPTION_PITCH), ink)
    return image
