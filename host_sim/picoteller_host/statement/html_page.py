"""Writes a statement as one self-contained HTML file with no scripts. Names are escaped."""

from html import escape

from picoteller.families import family_of
from picoteller.ledger.state_fields import DECLARING, OVER, POT, TRANSIT, WINNERS
from picoteller.rules.endings import standings, total, went_bankrupt
from picoteller.rules.game_queries import Game, players_in
from picoteller.text import ids
from picoteller.text.names import deed_name
from picoteller_host.languages.phrasebook import Wording
from picoteller_host.statement.chart import chart
from picoteller_host.statement.lines import Line, Statement
from picoteller_host.statement.style import STYLE

_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
<p class="quiet">{made}</p>
{body}
</body>
</html>
"""


def statement_html(statement: Statement, today: str) -> bytes:
    """`today` is a date such as 2027-01-31."""
    game, words = statement.game, statement.words
    body = [f'<p class="warning">{escape(warning)}</p>' for warning in statement.warnings]
    body.append(f"<p><b>{escape(outcome(statement))}</b></p>")
    if game.joined():
        body += [_tag("h2", words("standings")), _standings(statement)]
    if game.get(TRANSIT):
        body.append(_tag("p", words("in_transit", words.unit.figure(game.get(TRANSIT)))))
    if picture := chart(statement):
        body += [_tag("h2", words("balances")), f'<div class="scroll">{picture}</div>']
    if statement.lines:
        body += [_tag("h2", words("entries")), _entries(statement)]
    return _PAGE.format(
        language=words.language,
        title=escape(words("title", words.title_of(game.edition))),
        style=STYLE,
        made=escape(words("made", today)),
        body="\n".join(body),
    ).encode()


def _tag(name: str, text: str, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escape(text)}</{name}>"


def outcome(statement: Statement) -> str:
    game, words = statement.game, statement.words
    if not game.get(OVER):
        if statement.is_earlier:
            return words("unfinished")
        return words("playing" if game.joined() else "nobody")
    winners = players_in(game.get(WINNERS))
    if not winners:
        return words("over")
    names = statement.name(winners[0])
    for winner in winners[1:]:
        names = words("and", names, statement.name(winner))
    return words("won" if len(winners) == 1 else "tied" if game.get(DECLARING) else "shared", names)


def _standings(statement: Statement) -> str:
    game, words = statement.game, statement.words
    figure = words.unit.figure
    columns = [_tag("th", words("balance"))]
    allows_debt = family_of(game.edition).allows_debt
    if allows_debt:
        columns.append(_tag("th", words("owes")))
    has_worth = game.edition.deeds or any(total(game, p) != game.get(p) for p in game.players())
    if has_worth:
        columns.append(_tag("th", words("worth")))
    if game.edition.deeds:
        columns.append(_tag("th", words("deeds"), "words"))
    rows = []
    for player in standings(game):
        cells = [_tag("td", figure(game.get(player)))]
        if allows_debt:
            cells.append(_tag("td", figure(game.owes(player))))
        if has_worth:
            cells.append(_tag("td", figure(total(game, player))))
        if game.edition.deeds:
            deeds = "; ".join(_deed(game, deed, words) for deed in game.deeds_of(player))
            cells.append(_tag("td", deeds, "words"))
        if not game.plays(player):
            cells = ["<td></td>"] * len(columns)
        mark = f" ({words.unit.say(ids.IS_BANKRUPT)})" if went_bankrupt(game, player) else ""
        rows.append([_account_heading(statement, player, mark)] + cells)
    return _table(["<td></td>"] + columns, rows, "standings")


def _deed(game: Game, deed: int, words: Wording) -> str:
    say = words.unit.say
    name, count = say(deed_name(game.edition, deed)), game.buildings(deed)
    if game.mortgaged(deed):
        return f"{name} ({say(ids.IS_MORTGAGED)})"
    if note := family_of(game.edition).deed_notes(game, deed)[1]:
        return f"{name} ({say(note)})"
    if game.has_hotel(deed):
        return f"{name} ({say(ids.HAS_HOTEL)})"
    built = words("buildings", count) if count > 1 else words("one_building")
    return f"{name} ({built})" if count else name


def _entries(statement: Statement) -> str:
    accounts, words = statement.accounts, statement.words
    header = [_tag("th", words("entry")), _tag("th", words("happened"), "words")]
    header += [_account_heading(statement, account) for account in accounts]
    rows = [
        [
            f'<td class="still">{line.number or ""}</td>',
            f'<td class="words">{_story(line, words)}</td>',
        ]
        + [_balance(line, account, words) for account in accounts]
        for line in statement.lines
    ]
    return _table(header, rows, "entries")


def _story(line: Line, words: Wording) -> str:
    text = words.unit.say(line.text)
    return _tag("s", text) + _tag("small", words("undone")) if line.undone else escape(text)


def _balance(line: Line, account: int, words: Wording) -> str:
    if account not in line.balances:
        return "<td></td>"
    balance, moved = words.unit.figure(line.balances[account]), line.moved.get(account)
    if not moved:
        return _tag("td", balance, "still")
    return f"<td>{_tag('b', balance)}{_tag('small', words.unit.figure(moved, True))}</td>"


def _account_heading(statement: Statement, account: int, mark: str = "") -> str:
    colour = "inherit" if account == POT else statement.colour(account)
    return f'<th style="color:{colour}">{escape(statement.name(account) + mark)}</th>'


def _table(header: list[str], rows: list[list[str]], style: str) -> str:
    body = "\n".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    return (
        f'<div class="scroll"><table class="{style}">\n'
        f"<thead><tr>{''.join(header)}</tr></thead>\n<tbody>\n{body}\n</tbody></table></div>"
    )
