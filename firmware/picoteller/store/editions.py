"""Loads editions (the settings and deeds of boxed games). An owner's file overrides a built-in one.

An `edition_id` is key + (revision << KEY_BITS). The key is the edition's own number. The revision
goes up when an edit, such as reordering the deeds, would break a saved game.
"""

from picoteller.paths import BUILT_IN_EDITIONS, DATA_ROOT
from picoteller.ports import Files
from picoteller.rules.edition import Edition
from picoteller.store.edition_files import (
    FOR_PLAY,
    KEY_BITS,
    KEY_MASK,
    SETTINGS_ONLY,
    WITH_ROWS,
    NewerEdition,
)
from picoteller.text import ids
from picoteller.text.words import Text
from picoteller.typing_shim import Any

_NAME_BYTES = 256  # more than any deed's name takes


def earlier_name(key: int, revision: int) -> str:
    """The name, without ".json", of the file that keeps an edition's earlier revision."""
    return f"{key}-{revision}"


class EditionStore:
    def __init__(self, files: "Files", root: str = DATA_ROOT) -> None:
        self._files = files
        self._folders = (root + "/editions", BUILT_IN_EDITIONS)

    def load(self, edition_id: int) -> Edition:
        """Raises KeyError if the edition is missing or damaged, or NewerEdition if too new."""
        data = self.read(edition_id, FOR_PLAY)
        if "names" in data:
            path, deeds_at = data["names"]

            def name_at(at: int) -> bytes:
                with self._files.open(path, "rb") as file:
                    file.seek(deeds_at + at)
                    return file.read(_NAME_BYTES)

            data["names"] = name_at
        return Edition(data)

    def read(self, edition_id: int, keep: int = WITH_ROWS) -> "dict[str, Any]":
        from picoteller.store.edition_files import read_first

        key = edition_id & KEY_MASK
        data = read_first(self._files, self._folders, str(key), keep)
        newest = data["newest"]
        if newest != edition_id:
            name = earlier_name(key, edition_id >> KEY_BITS)
            data = read_first(self._files, self._folders, name, keep)
            data["newest"] = newest
        return data

    def stand_in(self, edition_id: int, built_key: int) -> Edition:
        """Loads a substitute for an unreadable edition, so that the balances can still be shown."""
        from picoteller.store.edition_search import nearest

        return Edition(nearest(self._files, self._folders, edition_id & KEY_MASK, built_key))

    def catalogue(self, checked: bool = True) -> "list[tuple[Text, int]]":
        """Lists each undamaged edition's label and the id of its newest revision, sorted by name.

        With `checked` false it is quick enough for the menu, but may list damaged editions too.
        """
        from picoteller.store.edition_search import find_editions

        return find_editions(self._files, self._folders, checked)

    def fault(self, edition_id: int) -> int:
        """The id of the message that says why this edition cannot be played, or 0 if it can."""
        try:
            self.read(edition_id, SETTINGS_ONLY)
        except KeyError as error:
            return ids.EDITION_NEWER if isinstance(error, NewerEdition) else ids.EDITION_DAMAGED
        return 0
