"""The classic game's rules and menu items. Unpaid sums become debts. The last player left wins."""

from picoteller.ledger.entry import GO_BANKRUPT, Story
from picoteller.rules.draft_and_family import GameDraft
from picoteller.rules.endings import crown, crown_richest
from picoteller.rules.game_queries import Debt
from picoteller.rules.house_rules import SHORT_GAME
from picoteller.text import ids
from picoteller.ui.screen_base import Choice, Context, FamilyWithScreens, Outcome, opened


def _open(context: Context, player: int, label: int) -> Outcome:
    from picoteller.families.last_one_left.debt_screens import CancelDebt, ask_bankrupt

    return opened((ask_bankrupt if label == ids.BANKRUPT else CancelDebt)(context, player))


class LastOneLeft(FamilyWithScreens):
    allows_debt = True
    property_always_counts = True

    def fall_short(self, draft: GameDraft, debts: list[Debt]) -> None:
        draft.put_debts(draft.debts() + debts)

    def player_left(self, draft: GameDraft) -> None:
        if not draft.players()[1:]:
            crown(draft, draft.players())

    def follow_up(self, draft: GameDraft, story: "Story") -> None:
        if story[0] == GO_BANKRUPT and draft.rule(SHORT_GAME):
            crown_richest(draft, draft.players())

    def player_choices(self, context: Context, player: int) -> list[Choice]:
        labels = (ids.CANCEL_DEBT, ids.BANKRUPT)
        return [Choice(label, "", _open, context, player, label) for label in labels]
