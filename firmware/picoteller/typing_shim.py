"""The names from `typing` and `collections.abc`, which MicroPython lacks.

Import them from here, and quote subscripted annotations such as "Callable[[], int]". At run time
all but NamedTuple are placeholders, which the firmware build strips out.
"""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import (
        Callable,
        Collection,
        Generator,
        Iterable,
        Iterator,
        Mapping,
        Sequence,
    )
    from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVarTuple, Unpack
else:
    Any = Callable = Collection = Generator = Iterable = Iterator = Mapping = Sequence = object
    Protocol = TypeAlias = Unpack = object
    TypeVarTuple = str

    def NamedTuple(name: str, fields: "list[tuple[str, object]]") -> type:
        return namedtuple(name, [field for field, _ in fields])
