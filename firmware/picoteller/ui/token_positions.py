"""Guesses where each player's token stands, so that the list of deeds can open near it."""

from picoteller.rules.edition import Edition

TWO_DICE = 14  # the lowest roll plus the highest (2 + 12), for an edition that gives neither


class TokenPositions:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._deeds: dict[int, int] = {}
        self._turn: object = None
        self._managed = 0

    def note(self, player: int, deed: int) -> None:
        """Notes that a player has landed on this deed. Deed 0 means that they passed GO."""
        self._deeds[player], self._turn = deed, None

    def note_managed(self, turn: object, deed: int) -> None:
        """Notes a deed that the player acted on without landing there, such as to build on it."""
        self._turn, self._managed = turn, deed

    def next_deed(self, player: int, turn: object, edition: Edition) -> int:
        """The deed at which to open the list: one average roll past the last known position."""
        if turn is self._turn:
            return self._managed
        count = len(edition.deeds)
        # The average roll is (lowest + highest) / 2 spaces. A board has about 45 spaces, so each
        # space moved passes count / 45 deeds. The 90 is 2 * 45.
        ahead = (edition.lowest_roll + edition.highest_roll or TWO_DICE) * count // 90 or 1
        return (self._deeds.get(player, 0) + ahead - 1) % count + 1
