"""Models the rules that all editions share. The random tester compares the firmware with this."""

from collections import Counter
from collections.abc import Callable

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import HOUSE_RULES, POT, THE_BANK, TRANSIT, edition_field
from picoteller.rules.house_rules import ALL_RULES
from picoteller_sim.monkey.model.edition_figures import EditionFigures
from picoteller_sim.monkey.model.game_state import Position
from picoteller_sim.monkey.model.ledger_entry_to_action import Action, require

MOST_MONEY = 999_999_999
RULE_NAMES = [rule.key for rule in ALL_RULES]  # in the order of their numbers in the ledger
# The value stored for a house rule that is turned off. 0 cannot serve: it means "use the default".
_SWITCHED_OFF = MOST_MONEY + 1

# A rule applies one action to the game. It returns the amount that the unit's history of payments
# must show for that action, or None if that is `action.amount`.
Rule = Callable[[Action], int | None]

_CARD_CHANGES = (kinds.SETTING, kinds.REPLACE_CARD, kinds.TAKE_OVER_CARD)
_NEW_GAMES = (kinds.START_GAME, kinds.FORGET_CARDS)
_AT_ANY_TIME = (*_CARD_CHANGES, *_NEW_GAMES, kinds.HOUSE_RULE, kinds.CORRECT_FIGURE)
_BY_NOBODY = (*_AT_ANY_TIME, kinds.END_GAME, kinds.FILL_POT, kinds.FORCED_SKIP)


class MoneyModel(Position):
    """A game that can carry out actions. Subclasses handle unaffordable bills in `fall_short`."""

    def __init__(self, fields: dict[int, int], terms: EditionFigures) -> None:
        super().__init__(fields)
        self.terms = terms
        self.answers = Position({})

    def rules(self) -> dict[int, Rule]:
        return {
            **dict.fromkeys(_CARD_CHANGES, lambda action: None),
            **dict.fromkeys(_NEW_GAMES, self._start_game),
            kinds.HOUSE_RULE: self._house_rule,
            kinds.JOIN: self._join,
            kinds.JOIN_MIDWAY: self._join,
            kinds.REMOVE_PLAYER: self.remove_player,
            kinds.SALARY: self._salary,
            kinds.RECEIVE: lambda action: self.move(THE_BANK, action.player, action.amount),
            kinds.PAY: lambda action: self.charge(action.player, action.other, action.amount),
            kinds.SEND: self.send,
            kinds.COLLECT: self._collect,
            kinds.SEND_BACK: self._send_back,
            kinds.PAY_EACH: self.pay_each,
            kinds.COLLECT_EACH: self.collect_each,
            kinds.FILL_POT: lambda action: self.move(THE_BANK, POT, action.amount),
            kinds.TAKE_POT: self._take_pot,
            kinds.END_GAME: self.end_game,
            kinds.DECLARE: self._declare,
        }

    def carry_out(self, action: Action) -> int:
        """Applies the action or raises Forbidden. Returns the amount that the history must show."""
        kind, rules = action.kind, self.rules()
        require(kind in rules, "this game has no such action")
        if kind not in _AT_ANY_TIME:
            require(self.over == (kind == kinds.DECLARE), "the game is over, or is not yet")
        if kind not in (*_AT_ANY_TIME, kinds.JOIN_MIDWAY):
            ends_wait = kind in (kinds.COLLECT, kinds.SEND_BACK)
            require(bool(self.waiting) == ends_wait, "a payment waits, or none does")
        if kind < kinds.FIRST_FOLLOW_UP and kind not in (*_NEW_GAMES, kinds.END_GAME):
            require(self.over or not self.to_auction, "it splits a bankruptcy from its auctions")
        if kind not in (*_BY_NOBODY, kinds.JOIN, kinds.JOIN_MIDWAY, kinds.REMOVE_PLAYER):
            require(action.player in self.playing, "only those in the game can act")
        self.answers = action.answers
        self.edition = self.edition or action.answers.edition
        winners = set() if kind in _NEW_GAMES else set(self.winners)
        amount = rules[kind](action)
        self.finish()
        self.wins = self.wins - Counter(winners) + Counter(self.winners)
        amount = action.amount if amount is None else amount
        require(max([amount, *self.cash.values()]) <= MOST_MONEY, "an amount is over the limit")
        return amount

    def finish(self) -> None:
        """Runs after every action. Subclasses do automatic steps here, such as settling debts."""

    def fall_short(self, payer: int, payee: int, amount: int) -> None:
        raise NotImplementedError

    def worth(self, player: int) -> int:
        return self.cash[player] + self.declared.get(player, 0)

    def rule_field(self, offset: int) -> int:
        return edition_field(self.edition, offset)

    def house_rule(self, name: str) -> int:
        chosen = self.kept[self.rule_field(HOUSE_RULES + RULE_NAMES.index(name))]
        return (chosen or getattr(self.terms.settings, name, 0)) % _SWITCHED_OFF

    def move(self, payer: int, payee: int, amount: int) -> None:
        self.cash[payer] -= amount
        self.cash[payee] += amount
        del self.cash[THE_BANK]

    def covers(self, player: int, amount: int) -> bool:
        return self.cash[player] >= amount and not self.debts_of(player)

    def charge(self, payer: int, payee: int, amount: int) -> None:
        require(payee in (THE_BANK, POT, *self.others(payer)), "the payee is not in the game")
        if self.covers(payer, amount):
            self.move(payer, payee, amount)
        else:
            self.fall_short(payer, payee, amount)

    def spend(self, payer: int, payee: int, amount: int) -> int:
        require(self.covers(payer, amount), "the player is in debt, or cannot afford it")
        self.move(payer, payee, amount)
        return amount

    def crown_richest(self, players: set[int]) -> None:
        totals = {player: self.worth(player) if len(players) > 1 else 0 for player in players}
        self.over = True
        self.winners = {player for player in totals if totals[player] == max(totals.values())}
        # If the unit knows of no owned property, tied winners must key in their property's value.
        self.asked = set(self.winners) if len(self.winners) > 1 and not self.owners else set()

    def send(self, action: Action) -> None:
        if self.covers(action.player, action.amount):
            self.move(action.player, TRANSIT, action.amount)
        self.waiting = (action.player, action.amount)

    def pay_each(self, action: Action) -> None:
        for other in self.sharers(action):
            self.charge(action.player, other, action.amount)

    def collect_each(self, action: Action) -> None:
        for other in self.sharers(action):
            self.charge(other, action.player, action.amount)

    def sharers(self, action: Action) -> list[int]:
        others = self.others(action.player)
        require(others, "there is no other player")
        require(action.amount * len(others) <= MOST_MONEY, "the total is over the limit")
        return others

    def remove_player(self, action: Action) -> int:
        player = action.player
        require(player in self.playing | self.out, "they have not joined")
        self.playing.discard(player)
        self.out.discard(player)
        self.removed.add(player)
        return self.cash.pop(player, 0)

    def end_game(self, action: Action) -> None:
        self.crown_richest(self.playing)

    def _declare(self, action: Action) -> None:
        require(action.player in self.asked, "the player was not asked")
        self.declared[action.player] = action.amount
        if self.asked <= set(self.declared):
            self.crown_richest(self.asked)
            self.asked = set()

    def _start_game(self, action: Action) -> None:
        kept, wins = self.kept, self.wins
        Position.__init__(self, {})
        self.edition, self.kept, self.wins = action.answers.edition, kept, wins

    def _house_rule(self, action: Action) -> None:
        name = RULE_NAMES[action.other]
        off = _SWITCHED_OFF if getattr(self.terms.settings, name, 0) else 0
        self.kept[self.rule_field(HOUSE_RULES + action.other)] = action.amount or off
        if name == "Free_Parking_pot" and not action.amount:
            del self.cash[POT]
            self.debts = [
                d._replace(creditor=THE_BANK) if d.creditor == POT else d for d in self.debts
            ]

    def _join(self, action: Action) -> int:
        require(action.player not in self.playing | self.out, "they have joined already")
        self.playing.add(action.player)
        self.cash[action.player] = self.house_rule("start")
        return self.cash[action.player]

    def _salary(self, action: Action) -> int:
        require(self.house_rule("Bonus_on_GO") or not action.landed, "there is no bonus on GO")
        salary = self.house_rule("salary") * (2 if action.landed else 1)
        self.move(THE_BANK, action.player, salary)
        self.go_paid = True
        return salary

    def _collect(self, action: Action) -> int:
        assert self.waiting is not None
        payer, amount = self.waiting
        self.waiting = None
        require(action.other in self.others(payer), "only another player can collect")
        if self.cash[TRANSIT]:
            self.move(TRANSIT, action.other, amount)
        else:
            self.charge(payer, action.other, amount)
        return amount

    def _send_back(self, action: Action) -> int:
        assert self.waiting is not None
        payer, amount = self.waiting
        self.waiting = None
        self.move(TRANSIT, payer, self.cash[TRANSIT])
        return amount

    def _take_pot(self, action: Action) -> int:
        amount = self.cash[POT]
        require(amount, "the pot is empty")
        self.move(POT, action.player, amount)
        return amount
