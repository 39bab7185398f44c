"""`python -m picoteller_tools.art` rewrites the firmware's copy of the art."""

from picoteller_tools.art.compiler import OUTPUT, compile_art

OUTPUT.write_text(compile_art(), encoding="utf-8")
