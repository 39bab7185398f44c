"""Works out which files to write to save an edited edition on the page's simulated unit."""

from picoteller.ports import Files
from picoteller.rules.edition import Edition
from picoteller_host.editions.unit_format import data_of, stored_edition
from picoteller_host.saves.edition_for_uf2_installer import edition_writes


def files_to_store(edition: Edition, files: Files) -> list[tuple[str, bytes]]:
    """The caller must write each file atomically, in this order, and then restart the unit."""
    # Reset the version number and the slots (the deeds' storage ids): `edition_writes` sets them.
    data = data_of(edition) | {"revision": 0, "slots": ()}
    return edition_writes(files, stored_edition(Edition(data)))
