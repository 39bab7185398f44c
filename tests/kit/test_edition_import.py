"""`edition import`, on small tables with the traits of published ones."""

import shlex

import pytest

from picoteller.rules.edition import DICE, STATION, STREET
from picoteller_host.editions import load_edition
from picoteller_tools.edition.importing.headings import roles_of
from support.editions import picoteller

CLASSIC = load_edition("classic")
NO_DEED = {0: "GO", 2: "Community Chest", 4: "Income Tax", 7: "Chance", 10: "Jail", 17: "Chest",
           20: "Free Parking", 22: "Chance", 30: "Go To Jail", 33: "Chest", 36: "Chance",
           38: "Luxury Tax"}  # fmt: skip
SQUARES = [square for square in range(40) if square not in NO_DEED]


@pytest.fixture
def run(tmp_path):
    def run(text, *options, code=0):
        (tmp_path / "theirs.csv").write_text(text, encoding="utf-8")
        output = tmp_path / "mine.csv"
        output.unlink(missing_ok=True)
        result = picoteller("edition", "import", tmp_path / "theirs.csv", "-o", output, *options)
        assert (result.exit_code, output.exists()) == (code, code == 0), result.stderr
        return (load_edition(output), result.stdout) if code == 0 else result.stderr

    return run


def table(header, row, deeds=CLASSIC.deeds):
    """Classic's figures under other names. `row` gets a deed's number, kind, set and figures."""
    rows = (
        row(n, CLASSIC.kind(n), CLASSIC.set_name(n), CLASSIC.table[n - 1].figures) for n in deeds
    )
    return "\n".join([header, *(";".join(map(str, cells)) for cells in rows)]) + "\n"


def layout(edition):
    return [(deed.set_number, deed.kind, deed.figures) for deed in edition.table]


def assert_classic(edition):
    assert layout(edition) == layout(CLASSIC)
    assert [deed.name for deed in edition.table] == [f"Lot {n}" for n in CLASSIC.deeds]
    assert (edition.name, edition.start, len(edition.fees)) == ("mine", 1500, 5)


def test_every_space_with_priced_taxes_and_one_rent_for_a_railroad(run):
    def row(n, kind, group, f):
        rents = f[4:] if kind == STREET else (f[4], *[0] * 5)
        word = ("Property", "Railroad", "Utility")[kind]
        return f"Lot {n}", word, "None" if kind else group, SQUARES[n - 1], f[0], f[3], *rents

    builds = ";".join(f"RentBuild{n}" for n in range(1, 6))
    text = table(f"Name;Space;Color;Position;Price;PriceBuild;Rent;{builds}", row)
    text += "".join(
        f"{name};x;None;{at};200;0;200\n" for at, name in NO_DEED.items() if "Tax" in name
    )
    text += "".join(
        f"{name};x;None;{at};0;0;0\n" for at, name in NO_DEED.items() if "Tax" not in name
    )
    edition, said = run(text)
    assert_classic(edition)
    assert "Left out as not deeds: Income Tax, Luxury Tax, GO," in said
    assert "same place and price: Mortgage, Unmortgage, for 28 deeds" in said


def test_no_kinds_no_positions_and_the_stations_last(run):
    def row(n, kind, group, f):
        rents = f[4:] if kind == STREET else (25, *f[4:9])
        return (
            f"Lot {n}",
            *rents,
            f[0],
            f[3] or -1,
            "-" if kind else group.lower().replace(" ", "_"),
        )

    header = "name;rent;house_1;house_2;house_3;house_4;hotel;deed_cost;house_cost;color"
    edition, said = run(table(header, row, sorted(CLASSIC.deeds, key=CLASSIC.kind)))
    assert_classic(edition)
    assert edition.set_name(4) == "Light Blue"
    assert "take their places in classic" in said


def test_a_table_sorted_by_name(run):
    def row(n, kind, group, f):
        return CLASSIC.deed_name(n), group, f[0]

    edition, _ = run(
        table("Property;Group;Cost", row, sorted(CLASSIC.deeds, key=CLASSIC.deed_name))
    )
    assert layout(edition) == layout(CLASSIC)
    assert [deed.name for deed in edition.table] == [deed.name for deed in CLASSIC.table]


@pytest.mark.parametrize("form", ["[{}]:, ", "{}:,", "{}: ", "{}:/", "{}:-"])
def test_all_rents_in_one_cell_and_words_of_the_owners_own(run, form):
    around, between = form.split(":")

    def row(n, kind, group, f):
        rents = around.format(between.join(str(rent) for rent in f[4:] if rent))
        return f"Lot {n}", ("Planet", "Spaceport", "Reactor")[kind], f[0], rents

    assert_classic(run(table("Title;Type;Cost;Rents", row))[0])


@pytest.mark.parametrize(
    ("station", "utility"),
    [
        ("25/50/100/200", "4/10"),
        ("0/25/50/100", "0/4"),
        ("25;50;100;200", "4;10"),
        ("25;25;50;100", "25;4"),
    ],
)
def test_a_small_set_with_the_usual_rents_starts_at_the_first(run, station, utility):
    text = "Name;Type;Price;Rent;Rent 1 house;Rent 2 houses;Rent 3 houses\n"
    text += "".join(f"{name};railroad;210;{station}\n" for name in "ABC")
    edition, _ = run(f"{text}D;utility;160;{utility}\n")
    assert [deed.figures[4:8] for deed in edition.table] == [(25, 50, 100, 0)] * 3 + [(4, 0, 0, 0)]


@pytest.mark.parametrize(
    "header",
    [
        "Property name;Colour group;Purchase price;House cost;Mortgage;Rent;Rent 1 house;Hotel",
        "Straße;Farbgruppe;Kaufpreis;Hauspreis;Hypothekenwert;Grundmiete;Miete mit 1 Haus;Hotel",
        "Nom;Couleur;Prix d'achat;Prix maison;Hypothèque;Loyer terrain nu;Loyer 1 maison;Hôtel",
        "Nombre;Grupo;Precio;Precio por casa;Hipoteca;Alquiler;Con una casa;Alquiler con hotel",
        "Nome;Colore;Prezzo;Costo casa;Valore ipotecario;Rendita;Con 1 casa;Con albergo",
        "Naam;Kleur;Prijs;Huisprijs;Hypotheekwaarde;Huur;Huur met 1 huis;Met hotel",
        "Nazwa;Kolor;Cena;Koszt domu;Hipoteka;Czynsz;Czynsz z 1 domem;Z hotelem",
        "Название;Цвет;Цена;Стоимость дома;Залог;Аренда;С 1 домом;С отелем",
    ],
)  # fmt: skip
def test_headings_in_each_language_and_no_figure_is_invented(run, header):
    edition, said = run(f"{header}\nQuay;Teal;70;40;35;3;15;300\n")
    assert edition.table[0].figures == (70, 35, 0, 40, 3, 15, 0, 0, 0, 300)
    assert "Left blank, for the unit to ask: Unmortgage, Rent with 2" in said


@pytest.mark.parametrize("heading", ["monopoly_size", "Owner", "Rent per roll"])
def test_a_heading_that_means_something_else_is_not_used(heading):
    assert roles_of(heading) == {}


def test_only_a_deed_of_the_same_place_and_price_gives_figures(run):
    edition, _ = run("Pos;Name;Color;Price;Mortgage\n39;B;Blue;400;\n37;A;Blue;360;\n1;C;Tan;60;20")
    assert [deed.figures[:5] for deed in edition.table] == [
        (60, 20, 0, 50, 2), (360, 0, 0, 0, 0), (400, 200, 220, 200, 50),
    ]  # fmt: skip


def test_deeds_of_one_price_borrow_the_figures_that_go_with_their_own_rent(run):
    edition, _ = run("Name,Set,Price,Rent\nFig,Tan,60,4\nPlum,Tan,60,2")
    assert [deed.figures[4:] for deed in edition.table] == [
        (4, 20, 60, 180, 320, 450), (2, 10, 30, 90, 160, 250),
    ]  # fmt: skip


@pytest.mark.parametrize("heading", ["Position", "No."])
@pytest.mark.parametrize("cell", ["1?", "#REF!"])
def test_one_mistyped_position_does_not_drop_the_others(run, heading, cell):
    text = f"Name,Set,{heading},Price\nOak,Teal,6,100\nPlum,Tan,3,60\nFig,Tan,{cell},60"
    assert f'row 4, column "{heading}" (C): "{cell}" is no position' in run(text, code=2)
    assert len(run(text, "--column", "Position=none")[0].deeds) == 3


def test_amounts_in_millions(run):
    text = "Name;Color;Price;Rent;Hotel\nA;Tan;600K;M200;1.5M\nB;Tan;$1,5 M;20k;15M\n"
    edition, said = run(text, "--base", "millions")
    assert [(deed.figures[0], deed.figures[4], deed.figures[9]) for deed in edition.table] == [
        (600_000, 200, 1_500_000),
        (1_500_000, 20_000, 15_000_000),
    ]
    assert (edition.start, edition.houses) == (15_000_000, 32)
    assert "which come from classic" in said
    assert "give --base millions" in run(text, code=2)


def test_rent_levels_are_not_taken_for_buildings_in_silence(run):
    text = "Name;Color;Price;Level 1;Level 2;Level 3;Level 4;Level 5\nA;Tan;60;70;130;220;370;750\n"
    assert "give --base ultimate" in run(text, code=2)
    edition, _ = run(text, "--base", "ultimate")
    assert edition.table[0].figures[4:9] == (70, 130, 220, 370, 750)


def test_an_m_after_the_usual_prices_is_the_moneys_sign(run):
    edition, said = run("Name;Color;Price;Hotel\nA;Tan;60M;250 M\nB;Tan;400M;2.000M\n")
    assert [deed.figures[9] for deed in edition.table] == [250, 2000]
    assert "money's sign" in said and "mark thousands" in said


@pytest.mark.parametrize("filler", ["0", "-1", "-1.0", "−1", "(1)", "-", "n/a", "None"])
def test_does_not_apply(run, filler):
    edition, _ = run(
        f"Name;Type;Price;House cost;Rent\n\x1b[32mHalt\x1b[0m;rr;90;{filler};{filler}"
    )
    assert (edition.deed_name(1), *edition.table[0].figures[:5]) == ("Halt", 90, 0, 0, 0, 0)


def test_an_ambiguous_column_is_named_and_settled(run):
    text = "Name;Farbe;Preis;Kosten\nA;Braun;70;80\n"
    assert '"Preis" (C) or "Kosten" (D)' in run(text, code=2)
    assert "--ignore-column Preis" in run(text, "--column", "Price=Kosten", code=2)
    edition, _ = run(text, "--column", "Price=Kosten", "--ignore-column", "Preis")
    assert edition.table[0].figures[0] == 80


def test_a_table_without_headings(run):
    text = "Quay,Teal,70\nPier,Teal,80\n"
    assert "--column Name=B" in run(text, code=2)
    edition, _ = run(text, "--column", "Name=A", "--column", "colour=b", "--column", "Price=C")
    assert [(deed.name, deed.figures[0]) for deed in edition.table] == [("Quay", 70), ("Pier", 80)]


def test_an_unclear_kind_is_named_and_settled(run):
    text = "Name;Type;Set;Price;Hotel\nA;Planet;Tan;70;300\nB;Gate;;90;\nC;Well;;95;\nD;Toll;;5;\n"
    assert "--kind Gate=KIND" in run(text, code=2)
    edition, _ = run(text, "--kind", "gate=station", "--kind", "Well=utility", "--kind", "D=skip")
    assert [deed.kind for deed in edition.table] == [STREET, STATION, DICE]


def test_a_set_is_one_however_its_name_is_punctuated(run):
    edition, _ = run("Name;Set;Price\nA;Light blue;70\nB;Light-Blue;70\nC;light blue.;80")
    assert len(edition.set_of(1)) == 3


def test_a_street_is_kept_whatever_its_name(run):
    edition, _ = run(
        "Name;Set;Price\nPrison Road;Tan;70\nStation Road;Tan;\nQuay;Tan;80\nTotal;;150"
    )
    assert [(deed.name, deed.kind) for deed in edition.table] == [
        ("Prison Road", STREET), ("Station Road", STREET), ("Quay", STREET),
    ]  # fmt: skip


FIG = (70, 0, 0, 0, 3, 12, 33, 95, 170, 260)
STREETS = "\nFig,Tan,70,3,12,33,95,170,260\nPlum,Tan,70,2,22,63,185,330,460\n"
WITH_SET = "Name,Group,Cost to buy,Rent_0,Rent_set,Rent_1,Rent_2,Rent_3,Rent_4,Rent_h\n"
WITH_SET += "Fig,Tan,70,3,6,12,33,95,170,260\n"


@pytest.mark.parametrize(
    "text",
    [
        "Name,Colour,Cost,Site,1 house,2 houses,3 houses,4 houses,Hotel" + STREETS,
        "Name,Colour,Cost,Site only,H1,H2,H3,H4,H5" + STREETS,
        "Name,Colour,Cost,Rent1,Rent2,Rent3,Rent4,Rent5,Rent6" + STREETS,
        WITH_SET,
        "name,color,price,rents\nFig,Tan,70,3/6/12/33/95/170/260",
        "name,color,price,rents,hotel\nFig,Tan,70,3/12/33/95/170,260",
        "name,color,price,rents,doubled,size\nFig,Tan,70,3/12/33/95/170/260,6,1",
        "# Ours\n\n| **Name** | Price | Set | Rent |\n|:--|--:|---|---|\n"
        "| [Fig](fig.md) | **$70** | Tan | 3/12/33/95/170/260 |",
    ],
)
def test_a_clear_table_needs_no_answer(run, text):
    deed = run(text)[0].table[0]
    assert (deed.name, deed.figures) == ("Fig", FIG)


@pytest.mark.parametrize(
    ("text", "answers", "figures"),
    [
        (
            'name,color,price,rents\nFig,Tan,70,"[12,33,95,170,260]"',
            ["--column 'Rent with 1=rents'"],
            (70, 0, 0, 0, 0, 12, 33, 95, 170, 260),
        ),
        (
            "name,color,price,rents\nFig,Tan,70,3/12/33/95/170",
            ["--column Rent=rents"],
            (70, 0, 0, 0, 3, 12, 33, 95, 170, 0),
        ),
        (
            "Name,Set,Cost,Lot,H1,H2,H3,H4,Hotel" + STREETS,
            ["--ignore-column Lot"],
            (*FIG[:4], 0, *FIG[5:]),
        ),
        ("Name,Set,Cost,Space,H1,H2,H3,H4,Hotel" + STREETS, ["--column Rent=Space"], FIG),
        (
            "Name,Set,Cost,Rent,House,H2,H3,H4,Hotelpreis" + STREETS,
            ["--column 'Rent with 1=House'", "--column Hotel=Hotelpreis"],
            FIG,
        ),
        (
            "Name,Set,Cost,House cost,Rent,H1,H2,H3,H4,Hotel cost\nF,Tan,70,50,3,12,33,95,170,250",
            ["--ignore-column 'Hotel cost'"],
            (70, 0, 0, 50, 3, 12, 33, 95, 170, 0),
        ),
        ("Name,Set,Cost,Mortgage\nFig,Tan,70,3", ["--column Mortgage=Mortgage"], (70, 3, *[0] * 8)),
    ],
)
def test_a_question_names_the_options_that_answer_it(run, text, answers, figures):
    question = run(text, code=2)
    assert [answer for answer in answers if answer not in question] == []
    assert run(text, *shlex.split(" ".join(answers)))[0].table[0].figures == figures


def test_an_unused_column_of_figures_is_asked_about_only_while_a_figure_is_lacking(run):
    header = "Name,Set,Price,Mortgage,Unmortgage,House cost,Rent,Visits\n"
    row = "Fig,Tan,60,30,{},50,2/10/30/90/160/250,17"
    assert '"Visits" (H)' in run(header + row.format(""), code=2)  # the base would lend 33
    assert 'Columns not used: "Visits" (H)' in run(header + row.format(34))[1]
    assert '"5" (I)' in run("Name,Set,Cost,0,1,2,3,4,5" + STREETS, code=2)


def test_prices_with_houses_are_rents_if_they_complete_the_card(run):
    counts = ";".join(f"{n}HousesPrice" for n in ("One", "Two", "Three", "Four"))
    header = f"Name;Color;BuyPrice;HousePrice;Rent;{counts};HotelPrice\n"
    edition, _ = run(header + "Fig;Tan;70;50;3;12;33;95;170;260")
    assert edition.table[0].figures == (70, 0, 0, 50, *FIG[4:])
    assert "what the buildings cost" in run(header + "Fig;Tan;70;50;3;50;100;150;200;250", code=2)


@pytest.mark.parametrize("rents", ["30,60,120,240,0,0,0", "30,,60,120,240,,", ",,30,60,120,240,"])
def test_a_stations_rents_wherever_they_start(run, rents):
    edition, _ = run(WITH_SET + f"East,Rail,210,{rents}\nWest,Rail,210,{rents}")
    assert edition.table[1].figures[4:7] == (30, 60, 0)


@pytest.mark.parametrize(
    ("kind", "cells", "option"),
    [("Rail", "30,,60,120", "--station-rents"), ("Utility", "28,70", "--dice-rents")],
)
def test_unclear_rents_of_a_station_or_a_dice_deed_are_asked_for(run, kind, cells, option):
    text = WITH_SET + f"East,{kind},160,{cells}\nWest,{kind},160,{cells}"
    assert f"{option} N/N" in run(text, code=2)
    assert run(text, option, "5/12")[0].table[2].figures[4:7] == (5, 12, 0)


def test_words_in_place_of_a_rent_leave_it_blank(run):
    edition, said = run(WITH_SET + "Plum,Tan,60\nHalt,Station,200,See notes")
    assert edition.table[2].figures[:5] == (200, 100, 110, 0, 0)
    assert 'Halt has "See notes" for its Rent' in said


@pytest.mark.parametrize("price", [40, 800, 8000])
def test_prices_that_do_not_suit_the_bases_cash_are_asked_about(run, price):
    text = f"Name,Set,Price\nFig,Tan,{price}"
    assert "--starting-cash AMOUNT --salary AMOUNT" in run(text, code=2)
    assert "--salary AMOUNT" in run(text, "--starting-cash", "30000", code=2)
    edition, _ = run(text, "--starting-cash", "30,000", "--salary", "4000")
    assert (edition.start, edition.salary, list(edition.fees)) == (30_000, 4000, [])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("Name,Set,Price\nA,Tan,2OO", (), 'row 2, column "Price" (C): "2OO" is not a number'),
        ("Name,Set,Price,Rent\nA,Tan,70,5/10/30/90/160/250/50", (), "does not rise"),
        ("Name,Set,Price\nA,Tan,70", ("--salary", "lots"), "is not a number"),
        ("Name,Set,Price\nA,Tan,0.6", (), "not a whole number"),
        ("Name,Set,Price\nA,Tan,1,500", (), "needs quotation marks"),
        ("Name,Set,Price\nA,Tan,6\na,Tan,6", (), "already in row 2"),
        ("Name,Price,Hotel\nA,7,9", (), "nothing tells the set"),
        ("Name,Set,Price\n" + "".join(f"L{n},Tan,{n + 1}\n" for n in range(7)), (), "limit is 6"),
        ("Name,Set,Price\n" + "".join(f"L{n},S{n},9\n" for n in range(65)), (), "1 to 64"),
        ("Name,Set,Price\nA,Tan,6", ("--column", "Prize=C"), 'did you mean "Price"'),
        ("Name,Set,Price\nA,Tan,6", ("--column", "Rent=Miete"), 'no filled column is "Miete"'),
        ("Name,Set,Price\nA,Tan,6", ("--kind", "Tan=boat"), "street, station, dice or skip"),
        ("Name,Set,Price\nA,Tan,6", ("--name", "東京"), "cannot draw"),
        ('Name,Set,Price,Hotel\nA,Tan,6,"9\nB,Tan,6,9\nC,Tan,6,9', (), "is not closed"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, text, options, message):
    assert message in run(text, *options, code=2)


@pytest.mark.parametrize("header", ["Name,Color,Price", "Type,Name,Value", "nom,couleur,prix"])
def test_check_points_to_import_in_one_line(tmp_path, header):
    (tmp_path / "theirs.csv").write_text(f"{header}\nQuay,Teal,70\nPier,Teal,80\n")
    result = picoteller("edition", "check", tmp_path / "theirs.csv")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "picoteller edition import" in result.stderr


def test_sorting_streets_by_price_keeps_each_set_together(run):
    rows = [("B2", "Red", 140), ("A2", "Blue", 120), ("B1", "Red", 100), ("A1", "Blue", 60)]
    text = "Name;Colour;Price;Rent;House cost\n"
    text += "".join(f"{name};{colour};{price};6;50\n" for name, colour, price in rows)
    edition, said = run(text)
    assert "sorted by price" in said
    assert [deed.name for deed in edition.table] == ["A1", "A2", "B1", "B2"]
