"""Reads both copies of the journal (the newest changes to the game), and checks them for damage."""

from picoteller.store.append_in_place import ERASED, PAGE_BYTES
from picoteller.store.journal_file import BODY_AT, JOURNAL_HEADER, JournalFile
from picoteller.store.read_and_note_damage import Damage
from picoteller.store.records import SEAL, numbers_of, record_at, seq_of

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.


class Contents:
    """One copy of the journal, parsed. A save (one or more entries) counts only if complete."""

    def __init__(self, data: bytes) -> None:
        self.entries: list[bytes] = []
        self.base = self.last = 0  # Entry numbers: this copy holds entries base + 1 to last.
        self.before_last = 0  # the value of `last` before the newest save
        self.padded = False
        first = record_at(data, BODY_AT)
        self.end = BODY_AT + len(first)
        self.torn = False  # whether the copy ends with a half-written save, as after a power cut
        self.broken = True  # whether the copy has a fault that no power cut can cause
        opening = numbers_of(first)  # [SEAL, base, the file's padded size or 0]
        if len(opening) == 3 and opening[0] == SEAL:
            self.base = opening[1]
            self.padded = opening[2] > 0
            self._read_saves(data)
            self._judge_rest(data, opening[2])

    def _read_saves(self, data: bytes) -> None:
        """Works on local variables, for a quicker start-up."""
        entries, at, end = self.entries, self.end, self.end
        seq = last = before_last = promised = self.base
        while record := record_at(data, at):
            at += len(record)
            if record[2] == SEAL:
                promised = seq_of(record)
            else:
                entries.append(record)
                seq += 1
                if seq >= promised:
                    before_last, last, end = last, seq, at
        del entries[last - self.base :]
        self.before_last, self.last, self.end = before_last, last, end

    def _judge_rest(self, data: bytes, least_bytes: int) -> None:
        end = self.end
        self.broken = len(data) < least_bytes or len(data) > max(end, least_bytes)
        if not self.broken and data[end:].strip(ERASED):
            self.torn = bool(data[end : end + 2 * PAGE_BYTES].strip(ERASED))
            self.broken = not self.torn


def read_copies(
    damage: Damage, main: JournalFile, spare: JournalFile, recent_path: str
) -> "tuple[list[bytes], int, int]":
    """Returns the entries, `base` and `last` of the more up-to-date copy, and notes any damage."""
    main_data = damage.read_bytes(main.path) or b""
    spare_data = damage.read_bytes(spare.path)
    is_current = main_data.startswith(JOURNAL_HEADER)
    first = Contents(main_data if is_current else b"")
    second = first
    body = memoryview(main_data)[BODY_AT:]  # Comparing slices would copy 8 KB into the heap.
    if not (is_current and spare_data and memoryview(spare_data)[BODY_AT:] == body):
        second = Contents(spare_data or b"")
    entries, base, last = first.entries, first.base, first.last
    if not is_current:
        from picoteller.store.format_1_journal import read_journal

        entries, base, last = read_journal(damage, main.path, recent_path)
    elif first.broken or not main_data.startswith(main.header):
        damage.note(main.path)
    if second.last > last:
        damage.note(main.path)
    if is_current or spare_data is not None:
        lags = second.last < first.before_last or (second.torn and first.torn)
        if second.broken or lags or not (spare_data or b"").startswith(spare.header):
            damage.note(spare.path, spare_data, JOURNAL_HEADER)
    main.resume(first.base, first.padded, first.end if is_current and not first.torn else 0)
    is_fit = second.last == last and not (second.broken or second.torn)
    spare.resume(second.base, second.padded, second.end if is_fit else 0)
    if second.last > last:
        entries, base, last = second.entries, second.base, second.last
    return entries, base, last
