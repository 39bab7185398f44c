"""Lists the editions (board-game variants) on a unit, with their titles as the owner typed them."""

from picoteller.ports import Files
from picoteller.store.edition_files import WITH_TYPED
from picoteller.store.editions import EditionStore
from picoteller.text.words import titled
from picoteller.typing_shim import Any


class Listed:
    def __init__(self, data: "dict[str, Any]") -> None:
        """`data` is the edition as the unit stores it."""
        typed = data | data.get("typed", {})
        self.data = data
        self.key: int = data["key"]
        self.name: str = data["name"]  # Limited to the letters that the unit's display can show.
        self.title = titled(typed["name"], typed.get("title", ""))


def listed_editions(files: "Files") -> list[Listed]:
    """The editions, in the order of the unit's menu."""
    store = EditionStore(files)
    return [Listed(store.read(newest, WITH_TYPED)) for _, newest in store.catalogue()]
