"""`edition export` and what `edition check` prints."""

import csv

import openpyxl
import pytest

from picoteller.rules.edition import Edition
from picoteller.store.edition_files import edition_data
from picoteller.text.names import deed_name
from picoteller_host.editions import edition_names, load_edition
from picoteller_host.editions.unit_format import data_of, stored_edition
from picoteller_host.languages import words_of
from picoteller_host.saves.edition_with_original_names import as_typed
from support.editions import edited, edition_rows, picoteller, save_csv


@pytest.mark.parametrize("name", edition_names())
def test_an_export_is_a_whole_table_that_reads_back(tmp_path, name):
    for suffix in ("csv", "XLSX"):
        assert picoteller("edition", "export", name, "-o", tmp_path / f"a.{suffix}").exit_code == 0
        assert data_of(load_edition(tmp_path / f"a.{suffix}")) == data_of(load_edition(name))
    assert "Based on" not in (tmp_path / "a.csv").read_text()


@pytest.mark.parametrize("name", ["=1+1", "+1 Lane", "-1 Lane", "@home"])
def test_a_name_is_never_exported_as_a_formula(tmp_path, name):
    source = edited(tmp_path, ("Boardwalk", "Name", name))
    for target in (tmp_path / "a.csv", tmp_path / "a.xlsx"):
        assert picoteller("edition", "export", source, "-o", target).exit_code == 0
        assert load_edition(target).table[-1].name == name
    assert list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))[-1][1] == f"'{name}"
    cell = openpyxl.load_workbook(tmp_path / "a.xlsx").active["B"][-1]
    assert (cell.value, cell.data_type) == (name, "s")


@pytest.mark.parametrize("name", ["A;=1+1", "A; @B|-1", 'A;"=1"', "It's;'Ours'"])
def test_a_name_with_another_separator_in_it_reads_back(tmp_path, name):
    source = edited(tmp_path, ("Boardwalk", "Name", name))
    picoteller("edition", "export", source, "-o", tmp_path / "a.csv")
    assert load_edition(tmp_path / "a.csv").table[-1].name == name


def test_exporting_again_keeps_the_owners_work(tmp_path):
    path = edited(tmp_path, ("Boardwalk", "Price", "half done"))
    work = path.read_bytes()
    assert "mine.csv.1.bak" in picoteller("edition", "export", "classic", "-o", path).stdout
    assert picoteller("edition", "export", "junior", "-o", path).exit_code == 0
    assert sorted(each.name for each in tmp_path.iterdir()) == ["mine.csv", "mine.csv.1.bak"]
    assert (tmp_path / "mine.csv.1.bak").read_bytes() == work


@pytest.mark.parametrize(
    ("name", "output", "message"),
    [
        ("classic", "a.ods", "must end in .xlsx or .csv"),
        ("clasic", "a.csv", "classic-uk, junior, millions, ultimate, vibranium"),
        ("classic", "file/a.csv", "is not a folder"),
    ],
)
def test_a_refused_export_writes_nothing(tmp_path, name, output, message):
    (tmp_path / "file").touch()
    result = picoteller("edition", "export", name, "-o", tmp_path / output)
    assert result.exit_code == 2
    assert message in result.stderr
    assert [each.name for each in tmp_path.iterdir()] == ["file"]


def test_check_lists_the_blanks_until_they_are_filled(tmp_path):
    text = picoteller("edition", "check", "vibranium").stdout
    assert "Blank figures: 93." in text
    assert "15 Shuri's Lab: Price, Mortgage, Unmortgage\n" in text
    filled = edited(tmp_path, ("Shuri's Lab", "Price", "77"), name="vibranium")
    text = picoteller("edition", "check", filled).stdout
    assert "15 Shuri's Lab: Mortgage, Unmortgage\n" in text
    assert "| 77 " in text
    assert 'replaces the built-in "vibranium"' in text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Champs-Élysées", "Champs-Élysées"),
        ("Schloßallee Süd", "Schloßallee Süd"),
        ("Phố Huế", "Pho Hue"),
        ("Tokyo 東京", "Tokyo ??"),
        ("Арбат", "Арбат"),
        ("Ερμού", "Set 10, second"),
        (
            "The Very Long Boulevard of Broken Dreams East",
            "The Very Long Boulevard of Broken Dreams",
        ),
    ],
)
def test_check_says_what_the_display_will_show(tmp_path, typed, shown):
    path = edited(tmp_path, ("Boardwalk", "Name", typed))
    stored = edition_data(stored_edition(load_edition(path)))
    assert words_of().say(deed_name(Edition(stored), 28)) == shown
    assert as_typed(stored).deed_name(28) == typed
    text = picoteller("edition", "check", path).stdout
    assert (f'"{typed}" will be shown as "{shown}"' in text) == (typed != shown)


def test_check_says_which_deeds_look_alike_and_which_names_are_cut(tmp_path):
    long = "Fifth Avenue of the Americas "
    path = edited(
        tmp_path,
        ("Park Place", "Name", long + "North"),
        ("Boardwalk", "Name", long + "South"),
        ("Baltic Avenue", "Name", "Phố Huế"),
        ("States Avenue", "Name", "Pho Hue"),
        ("Short Line", "Name", "Line " * 13),
    )
    text = picoteller("edition", "check", path).stdout
    alike = text.partition("would look the same on the display:")[2]
    assert f'27 "{long}North" and 28 "{long}South", where' in alike
    assert '2 "Phố Huế" and 9 "Pho Hue"\n' in alike
    assert "the limit of 60 letters" in text
    plain = picoteller("edition", "check", "classic").stdout
    assert "Boardwalk" in plain and "look the same" not in plain


def test_check_names_the_limit_that_hid_a_table(tmp_path):
    book = openpyxl.Workbook()
    *_, ninth = (book.create_sheet() for _ in range(8))
    for row in edition_rows():
        ninth.append(row)
    book.active["BM1"] = "far out"
    book.save(tmp_path / "a.xlsx")
    said = picoteller("edition", "check", tmp_path / "a.xlsx").stderr
    assert "first 8 of its 9 sheets" in said and "first 64 columns" in said
    low = save_csv(tmp_path / "b.csv", [["x"]] * 200 + edition_rows())
    assert "first 200 rows" in picoteller("edition", "check", low).stderr


def test_a_list_of_names_to_edit(tmp_path):
    path = tmp_path / "Moon.csv"
    picoteller("edition", "export", "classic-uk", "--names-only", "-o", path)
    path.write_text(path.read_text().replace("deed,Mayfair", "deed,Tycho"))
    edition = load_edition(path)
    assert (edition.name, edition.deed_name(28), edition.printed(28, 0)) == ("Moon", "Tycho", 400)
