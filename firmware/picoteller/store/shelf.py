"""The editions on the unit. An owner's edition wins over a built-in one of the same name."""

import json

from picoteller.game.edition import Edition
from picoteller.store.disk import list_names, read_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller.ports import Files


class Shelf:
    def __init__(self, files: "Files", root: str = "/data") -> None:
        self._files = files
        self._folders = (root + "/editions", "/editions")

    def load(self, key: int) -> Edition:
        """Raises KeyError if the unit has no readable edition with this key."""
        for folder in self._folders:
            try:
                data = read_file(self._files, f"{folder}/{key}.json")
                if data:
                    return Edition(json.loads(data))
            except (OSError, ValueError, KeyError, TypeError):
                pass
        raise KeyError(key)

    def stand_in(self, built_key: int) -> Edition:
        """An edition to keep the balances in view while the game's own cannot be read."""
        try:
            return self.load(built_key)
        except KeyError:
            return self.load(self.catalogue()[0][1])

    def catalogue(self) -> "list[tuple[str, int]]":
        """Every edition's name and key, in order of name."""
        found = {}
        for folder in self._folders:
            for name in list_names(self._files, folder):
                try:
                    key = int(name.split(".")[0])
                    found[key] = self.load(key).name
                except (ValueError, KeyError):
                    pass
        return sorted((name, key) for key, name in found.items())
