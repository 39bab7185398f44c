"""A list screen of deeds, with owners and prices or rents. Typing a deed's number jumps to it."""

from picoteller.render.view import LIST_ROWS
from picoteller.rules.deeds import rent_now
from picoteller.rules.edition import DICE, PRICE
from picoteller.rules.game_queries import Refusal, if_known
from picoteller.text import ids
from picoteller.text.names import deed_name, money_or_unknown, player_name
from picoteller.text.words import Text, lines, money, spaced, term
from picoteller.ui.commit_actions import Teller
from picoteller.ui.screen_base import Choice, Context, Outcome
from picoteller.ui.widgets.lists import ListScreen

JUMP_MS = 1_500  # a second digit within this time makes a two-digit number with the first


def rent_text(teller: Teller, deed: int) -> "Text":
    rent = if_known(rent_now, teller.game, teller.family, deed)
    if rent is None:
        return ids.UNKNOWN
    return (ids.ROLL_TIMES, money(rent)) if teller.game.edition.kind(deed) == DICE else money(rent)


def owner_text(teller: Teller, deed: int) -> "Text":
    owner = teller.game.owner(deed)
    if not owner:
        return ids.OWNED_BY_BANK
    note = teller.family.deed_notes(teller.game, deed)[0]
    return spaced([player_name(owner), note]) if note else player_name(owner)


def price_or_rent(teller: Teller, deed: int) -> "Text":
    game = teller.game
    if not game.owner(deed):
        return money_or_unknown(game.figure(deed, PRICE))
    return ids.IS_MORTGAGED if game.mortgaged(deed) else (ids.RENT_IS, rent_text(teller, deed))


class DeedList(ListScreen):
    """Lists `deeds`, then any `choices`. A deed's row is built only when it is needed."""

    jump = LIST_ROWS
    _number = 0
    _number_until_ms = 0

    def __init__(
        self, context: Context, title: "Text", deeds: list[int], text: "Text" = ""
    ) -> None:
        super().__init__(context, title, [], text)
        self.deeds = deeds

    def pick(self, deed: int) -> Outcome:
        raise NotImplementedError

    def deed_detail(self, deed: int) -> "Text":
        return owner_text(self.teller, deed)

    def length(self) -> int:
        return len(self.deeds) + len(self.choices)

    def choice(self, at: int) -> Choice:
        if at >= len(self.deeds):
            return self.choices[at - len(self.deeds)]
        deed = self.deeds[at]
        return Choice(deed_name(self.game.edition, deed), "", self.pick, deed)

    def row(self, at: int) -> "tuple[Text, Text]":
        if at >= len(self.deeds):
            return super().row(at)
        deed, edition = self.deeds[at], self.game.edition
        label, detail = (ids.NUMBERED, str(deed), deed_name(edition, deed)), self.deed_detail(deed)
        if at != self.index:
            return label, detail
        colour = term(edition.set_name(deed))
        return lines(label, colour), spaced([detail, price_or_rent(self.teller, deed)])

    def press(self, key: int, stride: int) -> Outcome | None:
        if key > 9:  # Keys 0 to 9 are the digits.
            self._number = 0
            return super().press(key, stride)
        now_ms = self.context.uptime.now_ms
        number = self._number * 10 + key if now_ms < self._number_until_ms else key
        if number not in self.deeds:
            number = key
        if number in self.deeds:
            self.index = self.deeds.index(number)
        elif not any(deed // 10 == key for deed in self.deeds):  # No deed number has this prefix.
            raise Refusal(ids.NO_SUCH_DEED)
        self._number, self._number_until_ms = number, now_ms + JUMP_MS
        return None
