"""Edition files: a spreadsheet in; out comes the checked JSON that the firmware reads."""

from pathlib import Path
from typing import Any

from picoteller_config.editions.compiler import compile_sheet
from picoteller_config.editions.reader import read_sheet
from picoteller_config.resources import built_in_editions


def edition_names() -> list[str]:
    return list(built_in_editions())


def load_edition(name_or_path: str | Path) -> dict[str, Any]:
    return compile_sheet(read_sheet(name_or_path)[0])
