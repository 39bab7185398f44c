"""Reports the unit's state as plain data, for scripted tests and the USB link. It only reads."""

from picoteller.app.unit import Unit
from picoteller.families.rent_levels.rules import level_of
from picoteller.ledger.state_fields import OVER, POT, TRANSIT, WINNERS
from picoteller.rules.game_queries import players_in
from picoteller.text.words import untitled
from picoteller.typing_shim import Any
from picoteller.ui.screen_base import Screen


def _keying(screen: "Screen") -> "dict[str, object] | None":
    amount = screen.amount
    if not amount:
        return None
    return {
        "value": amount.value,
        "clearable": amount.in_use(),
        "signed": amount.signed,
        "step": amount.step,
        "notes": amount.notes[amount.first_note :] + amount.notes[: amount.first_note],
        "first": amount.first_value,
    }


def _spelling(screen: "Screen") -> "list[object] | None":
    """The state of the name being typed in, if any, as the arguments of the `Spelling` class."""
    spelt = getattr(screen, "spelling", None)
    return [spelt.page, spelt.name, spelt.at, spelt.other_case] if spelt else None


def probe(unit: "Unit") -> "dict[str, Any]":
    """Menu labels are in English. "edition" is the game edition's short name."""
    game, screen = unit.context.teller.game, unit.screens.top
    labels = screen.labels()
    deeds = game.edition.deeds
    # For a list screen: the deeds that it lists, if any, and how many rows the PLAYER key jumps.
    listed = {"deeds": getattr(screen, "deeds", []), "jump": getattr(screen, "jump", 0)}
    return {
        "seq": unit.books.ledger.seq,
        "edition": game.edition.name,
        "deed_count": len(deeds) if unit.context.shows_deeds else 0,
        "players": [
            [p, game.get(p) if game.plays(p) else None, game.owes(p)] for p in game.joined()
        ],
        "pot": game.get(POT),
        "transit": game.get(TRANSIT),
        "deeds": [[game.owner(d), game.buildings(d), game.mortgaged(d)] for d in deeds],
        "levels": [level_of(game, d) for d in deeds],
        "over": bool(game.get(OVER)),
        "winners": players_in(game.get(WINNERS)),
        "refused": unit.controls.refused,
        "asleep": unit.asleep,
        "current": unit.context.current.player,
        "screen": screen.__class__.__name__,
        "labels": list(map(unit.english().say, map(untitled, labels))) if labels else [],
        "index": getattr(screen, "index", 0),
        "list": listed if labels else None,
        "keying": _keying(screen),
        "spelling": _spelling(screen),
        "damaged": unit.books.damaged,
    }
