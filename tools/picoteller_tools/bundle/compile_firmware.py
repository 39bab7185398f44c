"""Compiles the firmware into /main.py and a few .mpy files, and maps tracebacks back to source."""

import ast
import functools
import re
import subprocess
import tempfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import picoteller
from picoteller_host.built_in_files import project_file
from picoteller_host.errors import UserError
from picoteller_tools.bundle.link import Linked, link
from picoteller_tools.bundle.parse_firmware import MAIN
from picoteller_tools.bundle.viper import ARCHITECTURE

_FRAME = r'File "(?P<file>[^"]+)", line (?P<line>\d+)(?P<function>, in (?P<name>\w+))?'
_MISSING = r"(?<=has no attribute ')(?P<attribute>\w+)"


def firmware_sources() -> dict[str, str]:
    package = Path(picoteller.__file__).parent
    paths = {p.relative_to(package.parent).as_posix(): p for p in sorted(package.rglob("*.py"))}
    paths = {MAIN: project_file("firmware/main.py")} | paths
    return {name: path.read_text("utf-8") for name, path in paths.items()}


def firmware_files(
    sources: Mapping[str, str] | None = None, viper: bool = True
) -> dict[str, bytes]:
    """Returns the compiled files by their paths on the unit. `viper` allows machine code."""
    return dict(_bundle(tuple((sources or firmware_sources()).items()), viper))


@functools.lru_cache(maxsize=1)  # Bundling is slow, and each emulated scenario needs the result.
def _bundle(sources: tuple[tuple[str, str], ...], viper: bool) -> dict[str, bytes]:
    modules = link(dict(sources), shorten=True, viper=viper)
    files = {f"/{MAIN}": modules.pop("main").text.encode()}
    for name, module in modules.items():
        try:
            files[f"/{name}.mpy"] = compile_mpy(
                module.text, _label(name, module), not module.functions
            )
        except UserError as error:
            raise UserError(_located(str(error), {name: module}, dict(sources))) from None
    return files


def trace_to_source(traceback: str, sources: Mapping[str, str] | None = None) -> str:
    """Rewrites a traceback to name source files and lines, if it is from this firmware version."""
    sources = sources or firmware_sources()
    return _located(traceback, link(sources, shorten=True, viper=True), sources)


def compile_mpy(text: str, label: str, line_numbers: bool = True) -> bytes:
    """`label` is the file name that tracebacks show."""
    import mpy_cross  # type: ignore[import-untyped]  # not available for Windows on ARM

    with tempfile.TemporaryDirectory() as folder:
        source, compiled = Path(folder, "source.py"), Path(folder, "compiled.mpy")
        source.write_text(text, "utf-8")
        arguments = (
            f"-march={ARCHITECTURE}",
            "-O0" if line_numbers else "-O3",
            "-s",
            label,
            "-o",
            str(compiled),
            str(source),
        )
        process = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        said = process.communicate()[0].decode(errors="replace").replace(str(source), label)
        if process.returncode:
            raise UserError(f"MicroPython cannot compile the firmware:\n{said.strip()}")
        return compiled.read_bytes()


def _label(name: str, module: Linked) -> str:
    """Returns the file name for tracebacks, with a checksum that identifies this version."""
    return MAIN if name == "main" else f"{name}-{zlib.crc32(module.text.encode()):08x}"


def _function_at(source: str, line: int) -> str:
    around = [
        node.name
        for node in ast.walk(ast.parse(source))  # yields outer functions first
        if isinstance(node, ast.FunctionDef) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    return f", in {around[-1]}" if around else ""


def _located(text: str, modules: dict[str, Linked], sources: Mapping[str, str]) -> str:
    by_label = {_label(name, module): module for name, module in modules.items()}
    last: tuple[Linked, str] | None = None  # the latest traceback frame's module and source text

    def locate(found: re.Match[str]) -> str:
        nonlocal last
        if found["attribute"]:
            return _attribute_in(*last, found["attribute"]) if last else found[0]
        module = by_label.get(found["file"], Linked())
        place = found["line"] == "1" and module.functions.get(found["name"])
        if place:
            last = module, sources[place.path]
            lines = f"lines {place.first_line}-{place.last_line}"
            function = _function_at(sources[place.path], place.first_line)
            return f'File "firmware/{place.path}", {lines}{function}'
        last = None
        if int(found["line"]) not in module.origins:
            return found[0]
        path, line = module.origins[int(found["line"])]
        last = module, sources[path]
        function = _function_at(sources[path], line) if found["function"] else ""
        return f'File "firmware/{path}", line {line}' + (function or found["function"] or "")

    return re.sub(f"{_FRAME}|{_MISSING}", locate, text)


def _attribute_in(module: Linked, source: str, name: str) -> str:
    before = module.attributes.get(name, set()).intersection(re.findall(r"\w+", source))
    return "' or '".join(sorted(before)) or name
