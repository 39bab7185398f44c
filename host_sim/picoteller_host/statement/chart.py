"""Draws the players' balances over a game as an SVG chart, for a statement's web page."""

from html import escape

from picoteller.ledger.state_fields import POT
from picoteller_host.languages.phrasebook import Wording
from picoteller_host.statement.lines import Line, Statement

_WIDTH, _HEIGHT = 900, 330
_RIGHT, _TOP, _BOTTOM = 810, 14, 286
_DIGIT_WIDTH = 8
_LABEL_HEIGHT = 15
_MOST_TICKS = 6


class _Scale:
    def __init__(self, lines: list[Line], players: list[int], words: Wording) -> None:
        most = max(line.balances.get(player, 0) for line in lines for player in players)
        self.money_step = _round_step(most)
        self.top = max(-(-most // self.money_step), 1) * self.money_step
        self.left = 14 + _DIGIT_WIDTH * max(
            len(words.unit.figure(tick)) for tick in range(0, self.top + 1, self.money_step)
        )
        self._count = len(lines)

    def x(self, index: int) -> float:
        """Returns the x coordinate at which the balances in `lines[index]` take effect."""
        return self.left + (_RIGHT - self.left) * index * 10 // self._count / 10

    def y(self, balance: int) -> float:
        return (10 * _BOTTOM - 10 * (_BOTTOM - _TOP) * balance // self.top) / 10


def chart(statement: Statement) -> str:
    lines = statement.lines
    players = [account for account in statement.accounts if account != POT]
    if not players:
        return ""
    scale = _Scale(lines, players, statement.words)
    label = escape(statement.words("chart"))
    parts = [f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">']
    parts += _axes(scale, lines, statement.words)
    parts += [_trace(scale, statement, player) for player in players]
    return "\n".join(parts + _end_labels(scale, statement, players) + ["</svg>"])


def _round_step(span: int) -> int:
    """Returns the smallest of 1, 2, 5, 10, 20... that covers `span` within _MOST_TICKS steps."""
    power = 1
    while 5 * power * _MOST_TICKS < span:
        power *= 10
    return min(step for step in (power, 2 * power, 5 * power) if step * _MOST_TICKS >= span)


def _axes(scale: _Scale, lines: list[Line], words: Wording) -> list[str]:
    marks = []
    for balance in range(0, scale.top + 1, scale.money_step):
        y, figure = scale.y(balance), escape(words.unit.figure(balance))
        marks.append(f'<path class="grid" d="M{scale.left} {y:.1f}H{_RIGHT}"/>')
        marks.append(
            f'<text x="{scale.left - 8}" y="{y:.1f}" dy="4" text-anchor="end">{figure}</text>'
        )
    entry_step = _round_step(len(lines))
    marks += [
        f'<text x="{scale.x(index):.1f}" y="{_BOTTOM + 18}" text-anchor="middle">'
        f"{line.number}</text>"
        for index, line in enumerate(lines)
        if line.number and line.number % entry_step == 0
    ]
    middle, label = (scale.left + _RIGHT) // 2, escape(words("entry"))
    return marks + [f'<text x="{middle}" y="{_HEIGHT - 6}" text-anchor="middle">{label}</text>']


def _trace(scale: _Scale, statement: Statement, player: int) -> str:
    """Draws a player's balance as a stepped line, with a gap while they are out of the game."""
    balances = [line.balances.get(player) for line in statement.lines] + [None]
    moves = []
    before = None
    for index, balance in enumerate(balances):
        if balance != before:
            if before is not None:
                moves.append(f"H{scale.x(index):.1f}")
            if balance is not None:
                start = f"M{scale.x(index):.1f} " if before is None else "V"
                moves.append(f"{start}{scale.y(balance):.1f}")
        before = balance
    path = "".join(moves)
    return f'<path class="trace" stroke="{statement.colour(player)}" d="{path}"/>'


def _end_labels(scale: _Scale, statement: Statement, players: list[int]) -> list[str]:
    """Puts each player's name at the end of their line, moved apart where names would touch."""
    last = statement.lines[-1]
    ends = sorted((scale.y(last.balances.get(player, 0)), player) for player in players)
    labels = []
    y = 0.0
    for rank, (end_y, player) in enumerate(ends, 1):
        y = min(max(end_y, y + _LABEL_HEIGHT), _BOTTOM - (len(ends) - rank) * _LABEL_HEIGHT)
        labels.append(
            f'<text x="{_RIGHT + 6}" y="{y:.1f}" dy="4" font-weight="bold"'
            f' style="fill:{statement.colour(player)}">{escape(statement.name(player))}</text>'
        )
    return labels
