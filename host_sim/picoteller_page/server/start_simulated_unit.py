"""Starts the simulated unit for `picoteller sim`. It continues its saved game, if it has one."""

from collections.abc import Callable

from picoteller_host.boards import load_board
from picoteller_host.editions import DEFAULT_EDITION, OwnersEdition, load_edition
from picoteller_host.editions.fit_names_to_display import shown
from picoteller_host.flash.chip import Flash
from picoteller_host.flash.filesystem import LittleFiles, read_tree
from picoteller_host.saves.assign_edition_revisions import is_replaced, old_revision_note
from picoteller_host.unit.setup_files import built_with
from picoteller_page.server.bug_report import note_start
from picoteller_page.server.controller import ServerController, StartNote
from picoteller_page.server.replaced_games import ReplacedGames
from picoteller_sim.targets.simulated import SimTarget


def start_controller(
    board: str,
    edition: str | None,
    flash: Flash,
    replaced_games: ReplacedGames,
    log: Callable[[str], None],
    language: str | None = None,
) -> ServerController:
    """A saved game that has players continues, even if `edition` names another."""
    typed = DEFAULT_EDITION if edition is None else edition
    wiring, wanted = load_board(board), load_edition(typed)
    saved = LittleFiles(flash.copy())
    start = note_start(board, typed, language or built_with(read_tree(saved)), saved)
    controller = ServerController(
        SimTarget(wiring, wanted, flash, language=language), start, replaced_games, log
    )
    game, files = controller.record.game, controller.unit.file_contents()
    controller.follows_browser = not (language or read_tree(saved))
    notes = controller.start_notes
    conflict = None
    if old_revision_note(files, wanted):
        conflict = StartNote("earlier_table", (wanted,))
    elif edition is not None and game.edition.key != wanted.key:
        conflict = StartNote("start_other_edition", (game.edition, wanted))
    if conflict and (game.joined() or controller.record.damaged):
        notes.append(conflict)
    elif conflict:
        controller.handle({"type": "edition", "name": shown(wanted.name)})
    if edition is not None and is_replaced(files, wanted) and not isinstance(wanted, OwnersEdition):
        notes.append(StartNote("start_own_version", (wanted,)))
    if language and controller.words["code"] != language:
        notes.append(StartNote("start_language_stays", ()))
    controller.tick(0)
    return controller
