"""What stands in for csv, difflib and json on MicroPython gives what those libraries give."""

import csv
import difflib
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from picoteller_host.editions.unit_format import compact_json
from picoteller_host.userfiles.csv_text import csv_bytes, csv_rows, without_text_marks
from picoteller_host.userfiles.spelling_hints import closest

quick = settings(max_examples=200, deadline=None, derandomize=True)
words = st.text("abcé ", max_size=9)


@quick
@given(st.text('a,;" \n', max_size=20), st.sampled_from(",;"))
def test_csv_is_split_as_the_library_splits_it(text, separator):
    theirs = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    assert [row for row in csv_rows(text, separator) if any(row)] == list(filter(any, theirs))


@quick
@given(st.lists(st.text('aé,;=" ', max_size=8), min_size=2, max_size=4))
def test_written_cells_read_back_and_none_starts_a_formula(cells):
    (row,) = csv.reader(io.StringIO(csv_bytes([cells]).decode("utf-8-sig")))
    assert list(map(without_text_marks, row)) == cells
    pieces = [piece for cell in row for piece in cell.split(";")]
    assert not any(piece.lstrip(' "').startswith("=") for piece in pieces)


@quick
@given(words.filter(bool), st.lists(words, max_size=5))
def test_the_closest_word_is_difflibs(typed, known):
    assert closest(typed, known) == next(
        iter(difflib.get_close_matches(typed, known, 1, 0.7)), None
    )


@quick
@given(st.dictionaries(st.text(), st.text() | st.booleans() | st.lists(st.integers() | st.none())))
def test_compact_json_is_the_librarys(data):
    theirs = json.dumps(data, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    assert compact_json(data) == theirs.encode()
