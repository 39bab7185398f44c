"""`picoteller doctor`: runs a unit's hardware test over USB."""

import click

from picoteller_tools.options import port_option


@click.command(short_help="Test each part of a unit, and name the wires to check.")
@port_option()
def command(port: str | None) -> None:
    """Test a unit's display, reader, battery, flash, keys, card and buzzer.

    It asks you to press each key and put a card on the reader, and names the wires that could
    cause a fault. It works when the display is dead, and leaves the game as it is. If you do not
    answer a question, it moves on after a while. The exit code is 1 if a fault was found.
    """
    from picoteller_tools.device.doctor import examine
    from picoteller_tools.device.ports import find_port
    from picoteller_tools.device.repl import stopped_unit

    with stopped_unit(find_port(port)) as repl:
        faults = examine(repl, click.echo)
    if faults:
        parts = ", ".join(fault.part.lower() for fault in faults)
        click.echo(f"\nFaults found: {parts}. Unplug the unit and switch it off before soldering.")
        raise SystemExit(1)
    click.echo("\nNo fault found.")
