"""Builds the description of the game that the page draws: players, deeds, history and worth."""

from picoteller.families import family_of
from picoteller.families.rent_levels.rules import level_of
from picoteller.ledger.state_fields import DECLARING, OVER, POT, WINNERS
from picoteller.rules.deeds import rent_now
from picoteller.rules.edition import DICE, PRICE
from picoteller.rules.endings import standings, total, went_bankrupt
from picoteller.rules.game_queries import Game, if_known, players_in
from picoteller.text import ids
from picoteller.text.names import (
    deed_name,
    money_if_known,
    money_or_unknown,
    picture_name,
    player_name,
)
from picoteller.text.player_names_and_pictures import name_of, picture_of
from picoteller.text.words import Text, Words, money, titled
from picoteller_host.editions.set_colours import deed_colours
from picoteller_host.saves.game_record import GameRecord, Row, whole_payments
from picoteller_page.core.card_uids import card_letters, card_pictures
from picoteller_page.core.edition_list import Listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller_page.core.protocol import Card, Deed, GameView, PlayerInWords


class Wording:
    """Formats the unit's messages. It caches them, as every action redraws the whole history."""

    def __init__(self, words: "Words", game: Game) -> None:
        words.know_players(game.fields)
        self._words = words
        self._said: dict[Text, str] = {}

    def say(self, text: "Text") -> str:
        if text not in self._said:
            self._said[text] = self._words.say(text)
        return self._said[text]


def game_view(
    record: GameRecord, wording: Wording, editions: "list[Listed]", with_deeds: bool
) -> "GameView":
    game = record.game
    rows = whole_payments(record.rows)
    letters = card_letters(game)
    edition = game.edition
    names = [each.name for each in editions if each.key == edition.key]
    return {
        "edition": names[0] if names else edition.name,
        "title": wording.say(titled(edition.name, edition.title)),
        "editions": [(each.name, wording.say(each.title)) for each in editions],
        "settled": bool(game.get(OVER)) and not game.get(DECLARING),
        "pot": wording.say(money(game.get(POT))) if game.get(POT) else "",
        "cards": _cards(game, wording),
        "ranking": standings(game) if game.get(OVER) else game.joined(),
        "players": [
            {
                "number": player,
                "card": letters.get(player),
                "picture": picture_of(game.fields, player),
                "balance": game.get(player) if game.plays(player) else None,
                "debt": game.owes(player),
                "said": _in_words(game, player, wording),
                "winner": player in players_in(game.get(WINNERS)),
                "worth": _worth_over_time(game, rows, player),
            }
            for player in game.joined()
        ],
        "deeds": _deeds(game, wording) if with_deeds else [],
        "history": [{"text": wording.say(row.story), "undone": row.undone} for row in rows],
    }


def _cards(game: Game, wording: Wording) -> "dict[str, Card]":
    holders = {letter: player for player, letter in card_letters(game).items()}
    return {
        letter: {
            "picture": picture,
            "picture_name": wording.say(picture_name(picture)),
            "player": holders.get(letter, 0),
            "name": name_of(game.fields, holders[letter]) if letter in holders else "",
            "called": wording.say(player_name(holders[letter])) if letter in holders else "",
        }
        for letter, picture in card_pictures(game).items()
    }


def _worth_over_time(game: Game, rows: list[Row], player: int) -> list[int | None]:
    worths = [row.worths.get(player) for row in rows]
    if worths and game.plays(player):
        # The current total also counts any property value that the player keyed in at the end.
        worths[-1] = total(game, player)
    return worths


def _in_words(game: Game, player: int, wording: Wording) -> "PlayerInWords":
    return {
        "name": wording.say(player_name(player)),
        "balance": wording.say(money(game.get(player))),
        "worth": wording.say(money(total(game, player))),
        "debt": wording.say(money(game.owes(player))),
        "bankrupt": wording.say(ids.IS_BANKRUPT) if went_bankrupt(game, player) else "",
    }


def _deeds(game: Game, wording: Wording) -> "list[Deed]":
    edition = game.edition
    colours = deed_colours(edition)
    return [
        {
            "number": deed,
            "name": wording.say(deed_name(edition, deed)),
            "kind": edition.kind(deed),
            "colour": colours[deed - 1],
            "owner": game.owner(deed),
            "buildings": game.buildings(deed),
            "level": level_of(game, deed),
            "hotel": game.has_hotel(deed),
            "mortgaged": game.mortgaged(deed),
            "figure": _price_or_rent(game, deed, wording),
            "figure_is": _figure_name(game, deed, wording),
        }
        for deed in edition.deeds
    ]


def _price_or_rent(game: Game, deed: int, wording: Wording) -> str:
    """Returns an unowned deed's price or an owned one's rent. "x4" means 4 times the dice roll."""
    if not game.owner(deed):
        return wording.say(money_or_unknown(game.figure(deed, PRICE)))
    if game.mortgaged(deed):
        return "\u2013"
    rent = wording.say(money_if_known(if_known(rent_now, game, family_of(game.edition), deed)))
    return "\u00d7" + rent if game.edition.kind(deed) == DICE else rent


def _figure_name(game: Game, deed: int, wording: Wording) -> str:
    if not game.owner(deed):
        return ""
    return wording.say(ids.IS_MORTGAGED if game.mortgaged(deed) else (ids.RENT_IS, "")).strip()
