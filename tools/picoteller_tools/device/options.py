"""The --port option of every command that talks to a unit. Needs no extra to import."""

import click

port_option = click.option(
    "--port",
    metavar="PORT",
    help="The unit's serial port, such as /dev/ttyACM0 or COM5.  [default: the one Pico found]",
)
