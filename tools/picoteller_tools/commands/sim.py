"""`picoteller sim`: runs the simulated unit, and serves its page to a browser."""

import threading
import webbrowser
from functools import partial
from pathlib import Path

import click
from platformdirs import user_data_path

from picoteller_host.editions import DEFAULT_EDITION
from picoteller_host.saves.state_folder import open_state
from picoteller_page.server.replaced_games import ReplacedGames
from picoteller_page.server.routes import PageServer
from picoteller_page.server.serving import listen, serve
from picoteller_page.server.start_simulated_unit import start_controller
from picoteller_tools.options import FOLDER, board_option, edition_option, language_option

DEFAULT_PORT = 8740


@click.command()
@board_option()
@edition_option(
    "The edition for a new game. A saved game keeps its edition.", otherwise=DEFAULT_EDITION
)
@language_option("The language of the unit and the page.", otherwise="as last time")
@click.option(
    "--state",
    type=FOLDER,
    metavar="DIR",
    help="Where the game is kept.  [default: picoteller, in your user data folder]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"The port to serve on. 0 picks a free one.  [default: {DEFAULT_PORT}]",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
def command(
    board: str,
    edition: str | None,
    language: str | None,
    state: Path | None,
    port: int,
    no_browser: bool,
) -> None:
    """Play on the simulated unit, in your browser.

    The simulator runs the real firmware, and shows the unit on a web page that only this computer
    can open. Every move is saved at once, so the game resumes when you next run this command.
    """
    folder = state or user_data_path("picoteller", appauthor=False)
    with open_state(folder) as flash, listen(port) as listener:
        replaced, log = ReplacedGames(folder, click.echo), partial(click.echo, err=True)
        controller = start_controller(board, edition, flash, replaced, log, language)

        def announce(address: str) -> None:
            kept = f"The game is kept in {folder}. Ctrl-C stops the simulator."
            click.echo(f"Play at {address}\n{kept}\n{controller.greeting(by_name=True)}".rstrip())
            if not no_browser:
                # Use a thread: with some browsers, `webbrowser.open` blocks until they are closed.
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        with controller.target:
            serve(PageServer(controller), listener, announce)
