"""`picoteller trace`: shows where in the firmware's source a unit crashed."""

from pathlib import Path

import click

from picoteller_host.errors import UserError
from picoteller_host.userfiles.reading import read_text
from picoteller_tools.options import EXISTING_FILE


@click.command(short_help="Show a unit's crash record with source files and functions.")
@click.argument("record", type=EXISTING_FILE)
def command(record: Path) -> None:
    """Print the crash record or traceback in RECORD with the firmware's own files and functions.

    On a unit the firmware is merged into a few compiled files, and tracebacks name those. Run this
    with the version of picoteller that the unit was built with.
    """
    from picoteller_tools.bundle.compile_firmware import trace_to_source

    text = read_text(record)
    traced = trace_to_source(text)
    if traced == text:
        raise UserError(f"{record} holds no traceback from this version of the firmware")
    click.echo(traced.rstrip())
