"""Random actions as the screens could ask for them, each also as a call of the firmware's rule."""

from picoteller.families.last_one_left import bankruptcy
from picoteller.families.rent_levels import event_cards
from picoteller.families.rent_levels import rules as rent_levels
from picoteller.families.rent_levels.constants import GIVE_UP, PLAY_EVENT, RAISE_RENT
from picoteller.ledger import entry as kinds
from picoteller.ledger.state_fields import POT, THE_BANK
from picoteller.rules import buildings, deeds, endings, fees, menu_changes, payments
from picoteller.rules import cards_joining_and_undo as players
from picoteller.rules.edition import FIRST_BANKRUPTCY, MAX_AMOUNT
from picoteller.rules.game_queries import Debt
from picoteller.rules.house_rules import ALL_RULES
from picoteller_sim.monkey.model.ledger_entry_to_action import Action


def random_action(random, game, terms):
    """The players are real, but nothing else need be legal."""
    playing = sorted(game.playing)
    newcomers = sorted({1, 2, 3, 8} - game.playing - game.out)
    if game.asked and random.random() < 0.9:
        return Action(kinds.DECLARE, random.choice(sorted(game.asked)), amount=random.randrange(3))
    if game.over:
        endings = (kinds.START_GAME, kinds.FORGET_CARDS, kinds.END_GAME, kinds.REMOVE_PLAYER)
        return Action(random.choice(endings), min(game.playing | game.out, default=1))
    if game.waiting:
        return Action(kinds.COLLECT, game.waiting[0], random.choice(playing))
    if game.to_auction:
        deed = min(game.to_auction)
        bid = terms.settings.lowest_bid + random.randrange(9)
        sale = Action(kinds.FORCED_SALE, random.choice(playing), 0, deed, bid)
        return random.choice((sale, Action(kinds.FORCED_SKIP, deed=deed)))
    if newcomers and (len(playing) < 2 or random.random() < 0.15):
        return Action(kinds.JOIN, newcomers[0])
    if len(playing) < 2:
        return Action(kinds.END_GAME)
    if terms.deeds and random.random() < 0.7:
        return (_with_levels if terms.settings.events else _with_a_deed)(random, game, terms)
    return _with_money(random, game, terms)


def _amount(random, game, player):
    """Often just at a limit, or just past it."""
    cash = game.cash[player]
    limit = random.choices((2, cash // 3, cash, MAX_AMOUNT - cash), (5, 4, 3, 0.4))[0]
    return min(MAX_AMOUNT, max(1, limit + random.randint(-1, 1)))


def _with_money(random, game, terms):
    player, other = random.sample(sorted(game.playing), 2)
    rule = random.choice([2] + [each.number for each in ALL_RULES if terms.settings.offers(each)])
    rare = 0.3 if terms.deeds else 1
    choices = [
        (
            3,
            Action(
                kinds.SALARY, player, landed=game.house_rule("Bonus_on_GO") > random.random() * 2
            ),
        ),
        (6, Action(kinds.RECEIVE, player, amount=terms.settings.start // 2)),
        (rare, Action(kinds.REMOVE_PLAYER, random.choice(sorted(game.playing | game.out)))),
        (rare, Action(kinds.END_GAME)),
        (1, Action(kinds.TAKE_POT, player)),
        (
            1,
            Action(kinds.HOUSE_RULE, other=rule, amount=random.randrange(2) + (rule < 2)),
        ),
    ]
    payee = random.choice((THE_BANK, POT, other))
    for kind in (kinds.RECEIVE, kinds.PAY, kinds.SEND, kinds.PAY_EACH, kinds.COLLECT_EACH):
        amount = _amount(random, game, other if kind == kinds.COLLECT_EACH else player)
        choices.append((1.5, Action(kind, player, payee, amount=amount)))
    choices.append((1, Action(kinds.FILL_POT, amount=amount)))
    choices += [(1, Action(kinds.PAY_FEE, player, deed=number)) for number in terms.fees]
    choices += [(2, Action(kinds.CANCEL_DEBT, d[0], d[1], amount=d[2])) for d in game.debts[-2:]]
    if terms.settings.family != FIRST_BANKRUPTCY:
        debtor = game.debts[0].debtor if game.debts else player
        choices.append((3 if game.debts else rare, Action(kinds.GO_BANKRUPT, debtor)))
    return _pick(random, choices)


def _with_a_deed(random, game, terms):
    playing = sorted(game.playing)
    lifts = game.just_received and random.random() < 0.7
    deed = random.choice(sorted(game.just_received) if lifts else terms.deeds)
    group = terms.sets[deed]
    # Leaning toward one player for each set lets buildings go up and stocks run out.
    owner = game.owners.get(deed) or game.owners.get(group[0]) or random.choice(playing)
    player = owner if random.random() < 0.93 else random.choice(playing)
    other = random.choice(game.others(player))
    amount = random.choice((0, _amount(random, game, player)))
    action = Action(kinds.BUY, player, deed=deed)
    traded = tuple({deed, *random.sample(terms.deeds, random.randrange(3))})
    roll = random.randint(terms.rolls.start - 1, terms.rolls.stop) or 99
    by_card = terms.kinds[deed] != "street" and random.random() < 0.4
    owned, built = deed in game.owners, game.buildings[deed] > 0
    choices = [
        (0.3 if owned else 40, action._replace(amount=random.choice((0, 0, amount)))),
        (4, Action(kinds.PAY_RENT, other, deed=deed, roll=roll, by_card=by_card)),
        (
            game.house_rule("Short_game") * (0.3 if owned else 40),
            action._replace(kind=kinds.TAKE_FREE),
        ),
        (1.5, action._replace(kind=kinds.MORTGAGE_DEED)),
        (
            30 if lifts else 5 if deed in game.mortgaged else 0.3,
            action._replace(kind=kinds.UNMORTGAGE_DEED),
        ),
        (9, action._replace(kind=kinds.BUILD, whole_set=random.random() < 0.4)),
        (
            1 + 2 * built,
            action._replace(kind=kinds.SELL_BUILDING, whole_set=built and random.random() < 0.2),
        ),
        (
            1 + 3 * (deed in game.mortgaged),
            Action(kinds.TRADE, player, other, amount=amount, traded=traded),
        ),
    ]
    return _pick(random, choices)


def _with_levels(random, game, terms):
    deed, anyone = random.choice(terms.deeds), random.choice(sorted(game.playing))
    player = game.owners.get(deed, anyone) if random.random() < 0.9 else anyone
    other = random.choice(game.others(player))
    card = random.randint(1, len(terms.settings.events))
    picked = [deed, random.choice(terms.deeds)][
        : 1 + (terms.settings.events[card - 1][1] == "swap")
    ]
    random.shuffle(picked)
    action = Action(kinds.BUY, player, deed=deed)
    choices = [
        (0.3 if deed in game.owners else 40, action._replace(amount=random.choice((0, 20)))),
        (4, Action(kinds.PAY_RENT, other, deed=deed)),
        (1, action._replace(kind=RAISE_RENT)),
        (30 if game.debts_of(player) else 0.3, action._replace(kind=GIVE_UP)),
    ]
    if game.deeds_of(player):
        choices.append((6, Action(PLAY_EVENT, player, anyone, card, traded=tuple(picked))))
    return _pick(random, choices)


def _pick(random, choices):
    return random.choices([action for _, action in choices], [weight for weight, _ in choices])[0]


def call_of(action, edition, flipped):
    """The rule and its arguments. With `flipped`, the payee begins a trade."""
    kind, player, other, deed, amount = action[:5]
    sell = buildings.sell_all_on_set if action.whole_set else buildings.sell_building
    sides = (other, player) if flipped else (player, other)
    return {
        kinds.START_GAME: (players.start_game, edition.key),
        kinds.FORGET_CARDS: (menu_changes.forget_cards,),
        kinds.JOIN: (players.join, player),
        kinds.REMOVE_PLAYER: (menu_changes.remove_player, player),
        kinds.HOUSE_RULE: (menu_changes.set_house_rule, ALL_RULES[other % len(ALL_RULES)], amount),
        kinds.SALARY: (payments.pay_salary, player, 1 + action.landed),
        kinds.RECEIVE: (payments.receive, player, amount),
        kinds.PAY: (payments.pay, player, other, amount),
        kinds.SEND: (payments.send, player, amount),
        kinds.COLLECT: (payments.collect, other),
        kinds.PAY_EACH: (payments.pay_each, player, amount),
        kinds.COLLECT_EACH: (payments.collect_each, player, amount),
        kinds.FILL_POT: (payments.fill_pot, amount),
        kinds.TAKE_POT: (payments.take_pot, player),
        kinds.PAY_FEE: (fees.pay_fee, player, deed),
        kinds.CANCEL_DEBT: (bankruptcy.cancel_debt, Debt(player, other, amount)),
        kinds.GO_BANKRUPT: (bankruptcy.go_bankrupt, player),
        kinds.END_GAME: (endings.end_game,),
        kinds.DECLARE: (endings.declare, player, amount),
        kinds.BUY: (deeds.buy, player, deed, *([amount] if amount else [])),
        kinds.TAKE_FREE: (deeds.take_free, player, deed),
        kinds.FORCED_SALE: (deeds.buy, player, deed, amount),
        kinds.FORCED_SKIP: (deeds.skip_forced_sale, deed),
        kinds.PAY_RENT: (deeds.pay_card_rent if action.by_card else deeds.pay_rent, player, deed),
        kinds.MORTGAGE_DEED: (deeds.mortgage, player, deed),
        kinds.UNMORTGAGE_DEED: (deeds.unmortgage, player, deed),
        kinds.BUILD: (
            buildings.build_on_set if action.whole_set else buildings.build,
            player,
            deed,
        ),
        kinds.SELL_BUILDING: (sell, player, deed),
        RAISE_RENT: (rent_levels.raise_rent, player, deed),
        GIVE_UP: (rent_levels.give_up, player, deed),
        PLAY_EVENT: (event_cards.play_event, player, deed, list(action.traded), other),
        kinds.TRADE: (deeds.trade, *sides, list(action.traded), amount if flipped else -amount),
    }[kind]
