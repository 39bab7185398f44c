"""`python -m picoteller_tools.art` regenerates the firmware's fonts, pictures and tunes."""

from picoteller_tools.art.compile_fonts_icons_tunes import compile_art

for path, source in compile_art().items():
    path.write_text(source, encoding="utf-8")
