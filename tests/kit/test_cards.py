"""The printed cards: true sizes, every label, and nothing off the paper."""

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from picoteller.render.fonts_icons_and_tunes import TEXT_CHARS
from picoteller.render.rare_segment_letters import MORE_CHARS
from picoteller_host.editions import load_edition
from picoteller_tools.cli import main
from support.editions import edited, edition_rows, picoteller, save_csv

MM = 72 / 25.4


def pages(folder, *options):
    assert picoteller("cards", "-o", folder / "cards.pdf", *options).exit_code == 0
    return PdfReader(folder / "cards.pdf").pages


def words(pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def cut_marks(page):
    """The ends of the hairlines, in mm on the paper."""
    points, width = [], [0]

    def visit(operator, operands, matrix, _):
        if operator == b"w":
            width[0] = float(operands[0])
        elif operator in (b"m", b"l") and width[0] == 0.15 and matrix[3] == pytest.approx(MM):
            x, y = map(float, operands)
            points.append((round(x + matrix[4] / MM, 2), round(y + matrix[5] / MM, 2)))

    page.extract_text(visitor_operand_before=visit)
    return list(zip(points[::2], points[1::2], strict=True))


@pytest.mark.parametrize(("paper", "size"), [("A4", (210, 297)), ("letter", (215.9, 279.4))])
def test_cut_marks_frame_id_1_cards_and_stay_on_the_paper(tmp_path, paper, size):
    more = [["dice", f"Lane {number}", "", f"Set {number}"] for number in range(36)]
    edition = save_csv(tmp_path / "big.csv", edition_rows() + more)
    printed = pages(tmp_path, "--paper", paper, "--edition", edition)
    assert [float(side) / MM for side in printed[0].mediabox[2:]] == pytest.approx(size, abs=0.01)
    marks = cut_marks(printed[0])
    xs = sorted({start[0] for start, end in marks if start[0] == end[0]})
    ys = sorted({start[1] for start, end in marks if start[1] == end[1]})
    for cuts, count, length in ((xs, 2, 85.6), (ys, 4, 53.98)):
        lengths = [far - near for near, far in zip(cuts[::2], cuts[1::2], strict=True)]
        assert lengths == pytest.approx([length] * count, abs=0.02)
    marks = [mark for page in printed for mark in cut_marks(page)]
    assert len(marks) == 8 * (8 + 6 + 16 + 1 + 64)
    assert all(8 < x < size[0] - 8 and 8 < y < size[1] - 8 for mark in marks for x, y in mark)


def test_every_deed_and_key_has_its_label(tmp_path):
    edition = edited(
        tmp_path, ("Boardwalk", "Name", "Élysée <b>"), ("Park Place", "Name", "Phố Huế")
    )
    text = words(pages(tmp_path, "--edition", edition))
    for number, deed in enumerate(load_edition(edition).table, 1):
        assert f"{number} {deed.name}" in text
    assert "GO PLUS MINUS BANK PLAYER BACK" in text
    assert "1 2 3 GO 4 5 6 BANK 7 8 9 PLAYER MINUS 0 PLUS BACK" in text


def test_an_edition_without_deeds_has_no_deed_labels(tmp_path):
    text = words(pages(tmp_path))
    assert text.count("Junior") == 8
    assert "Deed" not in text


def test_every_letter_of_the_display_is_printed(tmp_path):
    letters = "".join(c for c in TEXT_CHARS + MORE_CHARS if c.isprintable() and c not in " 🌐")
    names = [f"N{letters[at : at + 14]}" for at in range(0, len(letters), 14)]
    deeds = load_edition("classic").table
    edition = edited(tmp_path, *((deeds[at].name, "Name", name) for at, name in enumerate(names)))
    text = words(pages(tmp_path, "--edition", edition)).replace(" ", "")
    assert [name for name in names if name.replace("₹", "Rs") not in text] == []


@pytest.mark.parametrize("brown", ["Braun", "коричневый"])
def test_a_set_named_in_another_language_has_its_colour(tmp_path, brown):
    def fills(set_name):
        rows = [[set_name if cell == "Brown" else cell for cell in row] for row in edition_rows()]
        edition = save_csv(tmp_path / "own.csv", rows)
        drawn = (page.get_contents().operations for page in pages(tmp_path, "--edition", edition))
        return [operands for page in drawn for operands, operator in page if operator == b"rg"]

    assert fills(brown) == fills("Brown") != fills("Teal")


def test_names_are_printed_as_text_on_the_cards_with_their_pictures(tmp_path):
    pdf = tmp_path / "cards.pdf"
    named = CliRunner().invoke(main, ["cards", "--name", "Rocket = <b>Миша", "-o", str(pdf)])
    assert named.exit_code == 0, named.output
    assert "<b>Миша" in PdfReader(pdf).pages[0].extract_text()
    unknown = CliRunner().invoke(main, ["cards", "--name", "dog=Mia", "-o", str(pdf)])
    assert unknown.exit_code == 2 and "fish, boat" in unknown.output


def test_cards_and_statements_take_the_names_of_a_saved_unit(tmp_path):
    steps = "players 2;hold BACK 1.1s;choose Names;choose Player 2;spell +Mia&;tap B;press GO"
    (tmp_path / "a.play").write_text(steps.replace(";", "\n"))
    state = ["--state", str(tmp_path / "unit")]
    assert CliRunner().invoke(main, ["play", str(tmp_path / "a.play"), *state]).exit_code == 0
    for command, file in (("cards", "a.pdf"), ("statement", "a.csv"), ("statement", "a.html")):
        assert (
            CliRunner().invoke(main, [command, *state, "-o", str(tmp_path / file)]).exit_code == 0
        )
    assert "+Mia&" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert ",'+Mia& got 2 at GO," in (tmp_path / "a.csv").read_text("utf-8")
    assert "+Mia&amp; got 2 at GO" in (tmp_path / "a.html").read_text("utf-8")
