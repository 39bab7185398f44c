"""Reads a file in storage format 1 or 2, without its snapshot, which may not fit in the heap."""

from binascii import crc32

from picoteller.ports import File
from picoteller.store.records import (
    CRC_OF_GOOD_RECORD,
    CRC_START,
    FRAME_BYTES,
    OLD_FILE_HEADER,
    SNAPSHOT,
    seal_record,
    seq_of,
)

RARE = True  # The Pico loads this file when it is needed, and frees it again: see app/heap.py.

_PIECE_BYTES = 1024
_START_BYTES = 16  # A record's first 16 bytes hold its length, kind and entry number.


def without_snapshot(file: "File", data: bytes) -> bytes:
    """Returns the file's bytes, with its snapshot (the whole game state) replaced by a SEAL record.

    That short record holds the snapshot's last entry number, and where in the file the snapshot
    starts. A file that does not end with an intact snapshot is returned unchanged.
    `data` is the part of the file already read.
    """
    at = len(OLD_FILE_HEADER)
    while True:
        if len(data) < at + _START_BYTES:
            data += file.read(at + _START_BYTES - len(data))
        if len(data) < at + FRAME_BYTES or data[at + 2] == SNAPSHOT:
            break
        at += FRAME_BYTES + (data[at] | data[at + 1] << 8)
    crc = crc32(data[at:], CRC_START)
    while piece := file.read(_PIECE_BYTES):
        crc = crc32(piece, crc)
    if crc == CRC_OF_GOOD_RECORD:
        return data[:at] + seal_record([seq_of(data[at : at + _START_BYTES]), at])
    file.seek(0)
    return file.read()
