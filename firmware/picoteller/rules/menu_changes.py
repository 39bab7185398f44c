"""Rules for what the menu changes: players, cards, house rules, and deeds' stickers and figures.

A sticker is an RFID tag on a deed's card. A figure is an amount printed there, such as a rent.
"""

from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import (
    CARD_OF,
    CARDS_MOVED,
    DEAL_KIND,
    DEED,
    FREE_DEEDS,
    MAX_PLAYERS,
    OPEN_DEAL,
    OPEN_TRADE,
    OVER,
    POT,
    REMOVED,
    SIDE,
    STATUS,
    THE_BANK,
    TIME_USED,
    edition_field,
)
from picoteller.rules.cards_joining_and_undo import (
    check_not_a_sticker,
    deed_of_sticker,
    holder_of,
    start_game,
)
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.edition import FIGURE_COUNT, PRICE
from picoteller.rules.endings import check_playing
from picoteller.rules.game_queries import Debt, Game, Refusal
from picoteller.rules.house_rules import PARKING_POT, SWITCHED_OFF, TIME_LIMIT, HouseRule
from picoteller.rules.worth import worth
from picoteller.text import ids
from picoteller.text.names import player_name


def check_no_open_deal(game: Game) -> None:
    if game.get(OPEN_DEAL) & DEAL_KIND == OPEN_TRADE:
        raise Refusal(ids.FINISH_TRADE)
    if game.get(OPEN_DEAL) or (game.next_forced_sale() and not game.get(OVER)):
        raise Refusal(ids.FINISH_AUCTION)


def remove_player(draft: GameDraft, player: int) -> None:
    check_playing(draft)
    draft.tell(kinds.REMOVE_PLAYER, player, amount=draft.get(player))
    draft.move(player, THE_BANK, draft.get(player))
    draft.put(STATUS + player, 0)
    draft.put(SIDE + player, 0)
    draft.put(FREE_DEEDS, draft.get(FREE_DEEDS) & ~(3 << 2 * player))
    for deed in draft.deeds_of(player):
        draft.put(DEED + deed, 0)
    draft.put_debts([d for d in draft.debts() if player not in (d.debtor, d.creditor)])
    draft.put(REMOVED, draft.get(REMOVED) | 1 << player)
    if draft.joined():
        draft.family.player_left(draft)


def replace_card(draft: GameDraft, player: int, tag: int) -> None:
    """Gives a player a new card, which may be taken from a player who is not in this game."""
    check_not_a_sticker(draft, tag)
    holder = holder_of(draft, tag)
    if holder in draft.joined():
        raise Refusal(ids.CARD_IN_USE, player_name(holder))
    # Undo reverses TAKE_OVER_CARD but skips REPLACE_CARD. Say Ann takes over Bob's card, and Cy
    # then gets Ann's old one. Undoing only Ann's change would leave her and Cy with the same card.
    # So once any card has been taken over, every later replacement is a TAKE_OVER_CARD too.
    is_action = holder or draft.get(CARDS_MOVED)
    draft.tell(kinds.TAKE_OVER_CARD if is_action else kinds.REPLACE_CARD, player, holder)
    if holder:
        draft.put(CARD_OF + holder, 0)
        draft.put(CARDS_MOVED, 1)
    draft.put(CARD_OF + player, tag)


def forget_cards(draft: GameDraft) -> None:
    """Forgets every card. It also starts a new game, since players need cards to go on."""
    start_game(draft, draft.edition.newest)
    draft.tell(kinds.FORGET_CARDS)
    for player in range(1, MAX_PLAYERS + 1):
        draft.put(CARD_OF + player, 0)


def enrol_sticker(draft: GameDraft, deed: int, tag: int) -> None:
    if holder_of(draft, tag):
        raise Refusal(ids.IS_A_BANK_CARD)
    earlier = deed_of_sticker(draft, tag)
    if earlier:
        draft.put(draft.edition.sticker_field(earlier), 0)
    draft.put(draft.edition.sticker_field(deed), tag)


def set_house_rule(draft: GameDraft, rule: HouseRule, value: int) -> None:
    if rule is PARKING_POT and not value:
        draft.move(POT, THE_BANK, draft.get(POT))
        draft.put_debts([Debt(d, THE_BANK if c == POT else c, a) for d, c, a in draft.debts()])
    if rule is TIME_LIMIT:
        draft.put(TIME_USED, 0)
    draft.tell(kinds.HOUSE_RULE, other=rule.number, amount=value)
    off = SWITCHED_OFF if draft.edition.usual(rule) else 0
    draft.put(edition_field(draft.edition.key, rule.offset), value or off)


def keyable_figures(game: Game, deed: int) -> list[int]:
    """The figures that players may edit: any that they typed, and an owned deed's blank price."""
    edition = game.edition
    return [
        figure
        for figure in range(FIGURE_COUNT)
        if not edition.printed(deed, figure)
        and (game.figure(deed, figure) or (figure == PRICE and game.owner(deed)))
    ]


def correct_figure(draft: GameDraft, deed: int, figure: int, value: int) -> None:
    draft.tell(kinds.CORRECT_FIGURE, other=figure, deed=deed, amount=value)
    draft.put(draft.edition.figure_field(deed, figure), value)


def learn_figures(draft: GameDraft, figures: "dict[tuple[int, int], int]") -> None:
    for deed, figure in sorted(figures):
        correct_figure(draft, deed, figure, figures[(deed, figure)])


def learn_worth(draft: GameDraft, player: int) -> None:
    """Asks for each blank figure that is needed to work out a player's worth, and stores it."""
    worth(draft, player, True)
    learn_figures(draft, draft.answers)
