"""Asks for a game rule's missing input, such as a price or a dice roll, then reruns the rule."""

from picoteller.ledger.state_fields import SIDE
from picoteller.render.view import REFUSED
from picoteller.rules.deed_figure_labels import figure_name
from picoteller.rules.deeds import card_rent_due, pay_card_rent, rent_due
from picoteller.rules.draft_and_family import LAST_BUILDING, ROLL, WHICH_SIDE, GameDraft
from picoteller.rules.edition import DICE, FIGURE_COUNT, RENT
from picoteller.rules.game_queries import Refusal, if_known
from picoteller.rules.menu_changes import correct_figure, keyable_figures, learn_figures
from picoteller.text import ids
from picoteller.text.names import deed_name, money_or_unknown
from picoteller.text.words import money, spaced
from picoteller.typing_shim import Callable
from picoteller.ui.commit_actions import Unanswered
from picoteller.ui.screen_base import Choice, Context, Outcome, Screen, finished, opened
from picoteller.ui.shared_views import figure_dropped, refusal_view
from picoteller.ui.widgets.amount import Amount
from picoteller.ui.widgets.lists import ListScreen
from picoteller.ui.widgets.number_entry import NumberEntry


def _figure_entry(
    context: Context, deed: int, figure: int, suggestion: int, done: "Callable[[int], Outcome]"
) -> NumberEntry:
    edition = context.teller.game.edition
    is_multiplier = figure >= RENT and edition.kind(deed) == DICE
    amount = Amount(None if is_multiplier else edition, False, suggestion, True)
    is_guess = suggestion and not context.teller.game.figure(deed, figure)
    name = figure_name(edition, context.teller.family, deed, figure)
    text = (ids.GUESSED_FIGURE if is_guess else ids.ASK_FIGURE, name)
    return NumberEntry(context, deed_name(edition, deed), text, amount, done)


def _suggestion(draft: GameDraft, deed: int, figure: int) -> int:
    for partner in draft.edition.set_of(deed):
        if draft.figure(partner, figure):
            return draft.figure(partner, figure)
    return 0


def ask(context: Context, unanswered: Unanswered) -> Outcome:
    draft: GameDraft
    (deed, question), draft, rule, arguments = unanswered.args
    edition, answers = draft.edition, draft.answers.copy()

    def answer(value: int) -> Outcome:
        answers[(deed, question)] = value
        try:
            return finished(context.teller.commit(rule, *arguments, answers=answers))
        except Refusal as refusal:
            if refusal.args[0] != ids.NOT_ENOUGH_MONEY or question >= FIGURE_COUNT:
                raise
        # The player cannot pay, but save the price or rent, so that nobody has to enter it again.
        if context.teller.game.figure(deed, question) != value:
            figures = {key: answers[key] for key in answers if key[1] < FIGURE_COUNT}
            context.teller.commit(learn_figures, figures)
        if isinstance(screen, NumberEntry):
            screen.mark_saved()
        return Outcome(REFUSED, refusal_view((ids.TOO_DEAR_BUT_KEPT,)))

    screen: Screen
    if question == ROLL:
        text = (ids.ASK_ROLL, str(edition.lowest_roll), str(edition.highest_roll))
        roll = Amount(None)
        roll.start_at((edition.lowest_roll + edition.highest_roll) // 2)
        player = context.current.player
        factor = if_known(card_rent_due if rule is pay_card_rent else rent_due, draft, deed) or 0
        screen = NumberEntry(context, deed_name(edition, deed), text, roll, answer, player, factor)
    elif question == WHICH_SIDE:
        sides = [Choice(name, "", answer, side) for side, name in enumerate(edition.sides, 1)]
        screen = ListScreen(context, ids.ASK_SIDE, sides, ids.SIDE_IS_KEPT)
    elif question == LAST_BUILDING:
        from picoteller.ui.flows.auction import offer_last_building

        screen = offer_last_building(context, deed, draft.get(SIDE + draft.owner(deed)), answer)
    else:
        screen = _figure_entry(context, deed, question, _suggestion(draft, deed, question), answer)
    keyed = [money(answers[key]) for key in sorted(answers) if key[1] <= ROLL]
    screen.become_a_question(figure_dropped(context.current.player, spaced(keyed)) if keyed else "")
    closes = 1 if answers else 0  # This question replaces the previous one, if any.
    return Outcome(screen.sound, closes=closes, opens=screen, settles=True)


def pick_figure_to_correct(context: Context, deed: int) -> Screen:
    game, family = context.teller.game, context.teller.family

    def ask_for(figure: int) -> Outcome:
        def done(value: int) -> Outcome:
            return finished(context.teller.commit(correct_figure, deed, figure, value))

        return opened(_figure_entry(context, deed, figure, game.figure(deed, figure), done))

    choices = []
    for figure in keyable_figures(game, deed):
        name = figure_name(game.edition, family, deed, figure)
        choices.append(Choice(name, money_or_unknown(game.figure(deed, figure)), ask_for, figure))
    return ListScreen(context, deed_name(game.edition, deed), choices)
