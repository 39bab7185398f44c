"""Replaces all of a unit's data at once, on a real unit or a simulated one."""

from picoteller.paths import DATA_ROOT, RESTORED_ROOT
from picoteller.typing_shim import Mapping, Protocol


class UnitFilesystem(Protocol):
    def names(self) -> list[str]:
        """Returns the absolute path of each file and folder in the root."""

    def write_all(self, files: "Mapping[str, bytes]") -> None: ...

    def move(self, *moves: tuple[str, str]) -> None: ...

    def delete(self, *paths: str) -> None: ...


# New files wait in this folder until all of them have arrived.
STAGING = "/incoming"
_REPLACED_ROOT = "/data.old"


def replace_data(unit: "UnitFilesystem", data: "Mapping[str, bytes]") -> None:
    """Replaces the data folder, so that a power cut leaves either the old data or the new, whole.

    littlefs cannot rename one folder over another, so for a moment there is no data folder. After a
    cut just then, the firmware finds the new data at RESTORED_ROOT and finishes the job.
    """
    unit.delete(RESTORED_ROOT, _REPLACED_ROOT, STAGING)
    unit.write_all({STAGING + path: content for path, content in data.items()})
    set_aside = [(DATA_ROOT, _REPLACED_ROOT)] if DATA_ROOT in unit.names() else []
    unit.move((STAGING + DATA_ROOT, RESTORED_ROOT), *set_aside, (RESTORED_ROOT, DATA_ROOT))
    unit.delete(_REPLACED_ROOT, STAGING)
