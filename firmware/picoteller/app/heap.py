"""Collects garbage while no player is waiting, and unloads code that is not in use.

Left alone, MicroPython collects only when the heap is full. That can delay a key press, and by then
the live objects are so scattered that there may be no gap large enough to load a file of code.
"""

from picoteller.typing_shim import Protocol, Sequence


class Collector(Protocol):
    """MicroPython's `gc` module."""

    def collect(self) -> object: ...
    def mem_free(self) -> int: ...
    def threshold(self, __amount: int) -> object: ...


class Chunk(Protocol):
    """A loaded chunk: one of the .mpy files into which the firmware is bundled."""

    # Names the classes that this chunk defines or imports, and the other chunks that it needs.
    # " Menu pt_turn_lists " keeps this chunk and pt_turn_lists loaded while a Menu screen is open.
    USES: str


# The prefixes of the chunks' module names. Rare chunks and turn chunks can be unloaded, and are
# then read again at their next use, which takes 10 to 50 ms.
CHUNK_PREFIX = "pt_"
RARE_CHUNK = "pt_rare_"  # seldom-used code, from the modules marked `RARE = True`
TURN_CHUNK = "pt_turn_"  # needed by the screens of an ordinary turn

# Thresholds of free heap. Below each one, the unit does more to save memory. "The caches" are
# the texts and glyphs that app/output.py keeps so that it can draw faster.
LOW_BYTES = 96_000  # Opening a screen unloads the code of screens that are closed.
LOWER_BYTES = 91_500  # Opening a screen also empties the caches, and closing it unloads its code.
LOWEST_BYTES = 80_000  # Typical of a Pico W. Collect very often, and skip `_fill_small_gaps`.

# On the main screen, with LOWER_BYTES or more free, only every third call of `sweep` collects.
CALLS_PER_COLLECTION = 3
# `gc.threshold(n)` makes MicroPython collect by itself after allocating n bytes. That keeps
# long-lived objects from being scattered among the garbage.
START_GARBAGE_BYTES = 24_000  # n during start-up
LOWEST_GARBAGE_BYTES = 8000  # n on any screen, if less than LOWEST_BYTES is free
# If at least LOWEST_BYTES is free, n depends on the screen:
RESERVE_BYTES = 12_000  # With a screen open above the main one, n is the free heap minus this.
NO_LIMIT = -1  # The main screen has no threshold, because a collection could delay a payment.

LARGE_GAP_WORDS = 500
FILLING_BLOCKS = 128  # 16-byte heap blocks that each pass of `_fill_small_gaps` fills
MOST_FILLINGS = 16


class Heap:
    def __init__(self, gc: "Collector", modules: "dict[str, Chunk]") -> None:
        self._gc = gc
        self._modules = modules
        self._measured_module_count = 0
        self._free_bytes = 0
        self._large_gap = 0  # the address of the heap's lowest large gap
        self._top_screen = 0  # the top screen's id(), since a reference would keep it alive
        self._calls = 0  # calls of `sweep` since the last collection

    def prepare_start(self) -> None:
        """Collects often until the first sweep, so that the game's objects lie close together."""
        self._gc.collect()
        self._gc.threshold(START_GARBAGE_BYTES)
        self._measured_module_count = 0

    def sweep(self, screens: "Sequence[object]") -> bool:
        """Collects garbage if due, in about 30 ms. Returns whether to empty the caches too."""
        is_new, self._top_screen = self._top_screen != id(screens[-1]), id(screens[-1])
        rare = self._loaded(RARE_CHUNK)
        shows_rare = bool(rare) and self._unload_unused(rare, screens)
        is_open = shows_rare or len(screens) > 1
        self._calls += 1
        same_code = not self.has_new_code()
        may_wait = same_code and not (is_new or is_open or rare)
        if may_wait and self._free_bytes >= LOWER_BYTES and self._calls < CALLS_PER_COLLECTION:
            return False
        self._calls = 0
        self._gc.collect()
        if (is_new and (is_open or self._free_bytes < LOWER_BYTES)) or not same_code:
            self._measure()
        if self._free_bytes < LOWEST_BYTES:
            self._gc.threshold(LOWEST_GARBAGE_BYTES)
        else:
            self._gc.threshold(self._free_bytes - RESERVE_BYTES if is_open else NO_LIMIT)
            self._fill_small_gaps()
        if not is_new or self._free_bytes >= (LOW_BYTES if is_open else LOWER_BYTES):
            return False
        self._unload_unused(self._loaded(TURN_CHUNK), screens)
        # If just two screens are open, the top one usually shows a property. Keep the caches then,
        # if there is room, so that the receipt for buying it or paying its rent draws faster.
        return shows_rare or len(screens) > 2 or (is_open and self._free_bytes < LOWER_BYTES)

    def has_new_code(self) -> bool:
        """Whether a chunk has been loaded or unloaded since the heap was last measured."""
        return self._measured_module_count != len(self._modules)

    def _unload_unused(self, names: list[str], screens: "Sequence[object]") -> bool:
        """Unloads each named chunk that no open screen needs. Returns whether any is kept."""
        kinds = [f" {type(screen).__name__} " for screen in screens]
        needed = ""
        for name in self._loaded(CHUNK_PREFIX):
            uses = self._modules[name].USES
            if [kind for kind in kinds if kind in uses]:
                needed += f" {name}{uses}"
        unneeded = [name for name in names if f" {name} " not in needed]
        for name in unneeded:
            del self._modules[name]
        return len(unneeded) < len(names)

    def _measure(self) -> None:
        """Measures the free heap, which takes a few milliseconds."""
        self._measured_module_count = len(self._modules)
        self._free_bytes = self._gc.mem_free()
        self._large_gap = 0

    def _fill_small_gaps(self) -> None:
        """Fills the gaps below the first large one with garbage, which makes allocating quicker.

        MicroPython starts each search for room at the lowest free block. After a collection, many
        small gaps lie there among the loaded code, and passing them all adds 0.5 ms to each search.
        """
        # A new tuple goes into the first gap that is large enough, and id() gives its address.
        self._large_gap = self._large_gap or id((self,) * LARGE_GAP_WORDS)
        for _ in range(MOST_FILLINGS):
            if id((self,)) >= self._large_gap:
                return
            # A quick way to make garbage: `zip` allocates one small tuple for each number.
            all(zip(range(FILLING_BLOCKS)))

    def _loaded(self, prefix: str) -> list[str]:
        return [name for name in self._modules if name.startswith(prefix)]
