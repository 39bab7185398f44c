"""Works out which files a restore must write. The web page also runs this, on MicroPython."""

from picoteller_host.saves.assign_edition_revisions import (
    BUILT_IN,
    OWN,
    Files,
    edition_file_names,
    without_revision,
)
from picoteller_host.saves.plan_edition_writes import stands_for
from picoteller_host.saves.save_file import player_files


def files_to_restore(unit: "Files", backup: "Files") -> dict[str, bytes]:
    editions = {}
    for name in edition_file_names(unit) | edition_file_names(backup):
        wanted = backup.get(BUILT_IN + name)
        if wanted and not stands_for(unit.get(BUILT_IN + name), wanted):
            # The unit's built-in edition is missing, or does not fit the backup's games. So add the
            # backup's copy to the owner's editions, which the unit prefers to the built-in ones.
            editions[OWN + name] = wanted
        elif not wanted and (own := unit.get(OWN + name)):
            # Keep an edition that the owner added to the unit: it may be the unit's default.
            # Its revision number only ties it to the games that the restore discards, so reset it.
            editions[OWN + name] = without_revision(own)
    return editions | player_files(backup)
