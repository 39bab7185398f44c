"""Describes a ledger entry in one sentence, for undo, the history and account statements."""

from picoteller.ledger import entry as kinds
from picoteller.ledger.entry import REVERSAL, Entry
from picoteller.rules.edition import Edition
from picoteller.rules.house_rules import ALL_RULES, MINUTES, SWITCH, HouseRule
from picoteller.text import ids
from picoteller.text.names import deed_name, player_name
from picoteller.text.words import Text, money, term

_SENTENCES = {
    kinds.JOIN: ids.TOLD_JOIN,
    kinds.SALARY: ids.TOLD_SALARY,
    kinds.RECEIVE: ids.TOLD_RECEIVE,
    kinds.PAY: ids.TOLD_PAY,
    kinds.SEND: ids.TOLD_SEND,
    kinds.PAY_EACH: ids.TOLD_PAY_EACH,
    kinds.COLLECT_EACH: ids.TOLD_COLLECT_EACH,
    kinds.DECLARE: ids.TOLD_DECLARE,
    kinds.END_GAME: ids.TOLD_END_GAME,
    kinds.START_GAME: ids.TOLD_START_GAME,
    kinds.RESUME_GAME: ids.TOLD_RESUME_GAME,
    kinds.REMOVE_PLAYER: ids.TOLD_REMOVE_PLAYER,
    kinds.FORGET_CARDS: ids.TOLD_FORGET_CARDS,
    kinds.FILL_POT: ids.TOLD_FILL_POT,
    kinds.TAKE_POT: ids.TOLD_TAKE_POT,
    kinds.OWE: ids.TOLD_OWE,
    kinds.CANCEL_DEBT: ids.TOLD_CANCEL_DEBT,
    kinds.TAKE_FREE: ids.TOLD_TAKE_FREE,
    kinds.BUY: ids.TOLD_BUY,
    kinds.PAY_RENT: ids.TOLD_RENT,
    kinds.MORTGAGE_DEED: ids.TOLD_MORTGAGE,
    kinds.UNMORTGAGE_DEED: ids.TOLD_UNMORTGAGE,
    kinds.TRADE: ids.TOLD_TRADE,
    kinds.CORRECT_FIGURE: ids.TOLD_FIGURE,
    kinds.PAY_FEE: ids.TOLD_PAY_FEE,
    kinds.OWE_FEE: ids.TOLD_OWE_FEE,
    kinds.TAKE_OVER_CARD: ids.TOLD_TAKE_OVER_CARD,
    kinds.REPLACE_CARD: ids.TOLD_REPLACE_CARD,
    kinds.COLLECT: ids.TOLD_PAY,
    kinds.COLLECT_DEBT: ids.TOLD_OWE,
    kinds.FORCED_SALE: ids.TOLD_FORCED_SALE,
    kinds.FORCED_SKIP: ids.TOLD_FORCED_SKIP,
    kinds.JOIN_MIDWAY: ids.TOLD_JOIN,
    kinds.SEND_BACK: ids.TOLD_SEND,
    kinds.SETTING: ids.TOLD_SETTING,
}


def _sentence(entry: Entry) -> int:
    kind = entry.kind % REVERSAL
    if kind == kinds.GO_BANKRUPT:
        return ids.TOLD_BANKRUPT_TO if entry.other else ids.TOLD_BANKRUPT
    if kind == kinds.OWE and entry.deed:
        return ids.TOLD_OWE_RENT
    if kind == kinds.TAKE_OVER_CARD and not entry.other:
        return ids.TOLD_REPLACE_CARD
    if kind == kinds.BUILD:
        return ids.TOLD_BUILD_SET if entry.count() > 1 else ids.TOLD_BUILD
    if kind == kinds.SELL_BUILDING:
        return ids.TOLD_SELL_SET if entry.count() > 1 else ids.TOLD_SELL
    return _SENTENCES.get(kind, ids.TOLD_UNKNOWN)


def rule_value(rule: HouseRule, value: int) -> "Text":
    if rule.kind == SWITCH or not value:
        return ids.ON if value else ids.OFF
    return (ids.MINUTES, str(value)) if rule.kind == MINUTES else money(value)


def describe(entry: Entry, edition: Edition, sentence: int = 0, name: "Text" = "") -> "Text":
    """Pass a `sentence`, such as ids.TOLD_PAY, to change the wording. House rules ignore it."""
    kind = entry.kind % REVERSAL
    text: Text
    if kind == kinds.HOUSE_RULE:
        rule = ALL_RULES[entry.house_rule()]
        text = (rule.sentence, rule.label, rule_value(rule, entry.amount))
    else:
        if kind in (kinds.PAY_FEE, kinds.OWE_FEE):
            name = term(edition.fee_name(entry.fee()))
        player, other = player_name(entry.player), player_name(entry.other)
        name = name or deed_name(edition, entry.deed)
        text = (sentence or _sentence(entry), player, other, name, money(entry.amount))
    return (ids.UNDONE, text) if entry.kind >= REVERSAL or kind == kinds.SEND_BACK else text
