"""The case goes together around the board, works, and lets nothing small out."""

from functools import cache
from itertools import combinations, product
from math import atan2, degrees, dist, radians, tan

import pytest
from manifold3d import Manifold

from case import bought, door, sizes
from case.bought import block, rod, slab, union
from case.caps import GUIDE_BOTTOM, PLAY
from case.keypads import KEYPADS, SIX_KEYS
from case.layout import LAYOUT
from case.parts import CAPS, meshes, parts_of
from case.sizes import around
from hardware.design import footprints
from picoteller.board.drivers.buttons_and_keypad import KEYPAD_ROWS, key_rows
from picoteller.input.key_codes import KEY_NAMES
from picoteller_host.boards import load_board
from picoteller_sim.models.key_contacts import KEYPAD_FACE, LARGE_KEYS_FACE

pytestmark = pytest.mark.hardware

UP, DOWN = (0, 0, 1), (0, 0, -1)
EVERY_WAY = [UP, DOWN, (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]
SMALLEST_WHOLE_PART = 31.7  # the width of the small-parts cylinder in EN 71-1


def meet(one, other):
    return (one ^ other).volume() > 0.02


def moved(solid, way, distance):
    return solid.translate([distance * part for part in way])


def printed(*names):
    return union([meshes()[name] for name in names])


@cache
def shut(front):
    """The closed case, without its caps."""
    return printed(front, "back", "tray", "door")


@pytest.fixture(params=KEYPADS, ids=lambda keypad: keypad.board)
def keypad(request):
    return request.param


@pytest.fixture
def case(keypad):
    return shut(keypad.front)


def each_cap(*keypads):
    pairs = [pytest.param(keypad, name, id=name) for keypad in keypads for name in keypad.caps]
    return pytest.mark.parametrize(("keypad", "name"), pairs)


@cache
def around_cap(front, name):
    """Everything that a cap must not touch, which includes the switches that are not its own."""
    [keypad] = [keypad for keypad in KEYPADS if keypad.front == front]
    others = [meshes()[other] for other in keypad.caps if other != name]
    plungers = [bought.plunger(key) for key in LAYOUT.keys if key not in CAPS[name].switches]
    return union([shut(front), *others, *plungers, leads(), *on_the_board().values()])


@cache
def leads():
    """Wherever the layout lets a soldered lead stand out."""
    board, rests, antenna = LAYOUT.board, LAYOUT.rests, LAYOUT.antenna
    front, back = (0, board.lead_length), (-board.thickness - board.lead_length, -board.thickness)
    both = (back[0], front[1])
    bare = [
        *(rod(hole, LAYOUT.holes.keep_out, both) for hole in LAYOUT.holes.centres),
        *(rod(rest, rests.diameter, front) for rest in rests.front),
        *(rod(rest, rests.diameter, back) for rest in rests.back),
        slab(antenna.centre, [side + 2 * antenna.keep_out for side in antenna.size], both),
    ]
    x, y = (1, board.size[0] - 1), (1, board.size[1] - 1)
    return block(x, y, front) + block(x, y, back) - union(bare)


@cache
def on_the_board():
    switches = {key: bought.switch_body(key) for key in LAYOUT.keys}
    return bought.part_boxes() | switches | {"cells": union(bought.cells())}


def test_no_two_pieces_overlap(keypad):
    pieces = {name: meshes()[name] for name in parts_of(keypad)} | {
        "board": bought.board(),
        "leads": leads(),
        "plungers": union([bought.plunger(key) for key in LAYOUT.keys]),
        "pane": bought.pane(),
        "card": bought.card(),
        "screws": union([*bought.shell_screws(), bought.door_screw(), bought.lock_nut()]),
    }
    clashes = [(a, b) for a, b in combinations(pieces, 2) if meet(pieces[a], pieces[b])]
    assert clashes == []


def test_every_part_and_cell_has_room_to_spare(keypad):
    case = printed(*parts_of(keypad))
    gaps = {name: case.min_gap(part, 1.0) for name, part in on_the_board().items()}
    assert {name: gap for name, gap in gaps.items() if gap < 0.5} == {}


def test_the_case_bears_on_no_joint_of_the_kicad_board(case):
    reach = LAYOUT.board.lead_length
    z = (sizes.BOARD_BACK - reach, reach)
    pads = [pad for part in footprints().values() for pad in part.pads if pad.number]
    joints = union([rod(pad.place, 2 * pad.radius, z) for pad in pads])
    assert len(pads) > 100
    assert case.min_gap(joints, 1.0) > 0.3


def test_it_goes_together_in_the_guides_order(keypad):
    """The front lies face down, and each piece comes straight down onto those before it."""
    board = union([bought.board(), leads(), *on_the_board().values()])
    steps = {
        "pane": bought.pane(),
        "tray": printed("tray"),
        "caps": printed(*keypad.caps),
        "board": board,
        "back": printed("back"),
    }
    so_far = printed(keypad.front)
    for name, piece in steps.items():
        for height in (0.5, 1.5, 3, 6, 10, 15, 21):
            assert not meet(moved(piece, DOWN, height), so_far), (name, height)
        so_far += piece


@each_cap(*KEYPADS)
def test_a_cap_works_its_switches_and_cannot_come_out(keypad, name):
    cap, around_it = meshes()[name], around_cap(keypad.front, name)
    pressed = moved(cap, DOWN, LAYOUT.switch.travel + 0.5)
    for switch in CAPS[name].switches:
        assert meet(moved(cap, DOWN, 0.05), bought.plunger(switch))
    assert not meet(pressed, around_it)
    assert pressed.bounding_box()[5] > sizes.FACE + 1
    assert not meet(moved(cap, UP, 0.3), around_it), "a tall switch would be held down"
    assert cap.min_gap(around_it, 1.0) > 0.2

    filled = cap.slice(sizes.CEILING - 1).area() / cap.slice(sizes.FACE).area()
    assert filled == pytest.approx(1, abs=0.001), "it leaves a gap into the case"
    opening = (cap.slice(sizes.CEILING)).offset(sizes.FIT)
    assert (cap.project() - opening.offset(sizes.FIT)).area() > 20, "too little flange"
    assert meet(moved(cap, UP, 0.6), printed(keypad.front))
    x, y = CAPS[name].symbol_centre
    turned = cap.translate((-x, -y, 0)).rotate((0, 0, 20)).translate((x, y, 0))
    assert meet(turned, printed(keypad.front))


@each_cap(SIX_KEYS)
def test_a_large_cap_clicks_without_jamming_when_it_is_pressed_at_its_edge(keypad, name):
    """It rocks until its far flange is almost at the front, and its middle is a click lower."""
    cap, switches = meshes()[name], [LAYOUT.keys[switch] for switch in CAPS[name].switches]
    x, y = (sum(axis) / len(switches) for axis in zip(*switches, strict=True))
    assert dist((x, y), CAPS[name].symbol_centre) < 3
    z, travel = (GUIDE_BOTTOM + sizes.FACE) / 2, LAYOUT.switch.travel
    for bearing in range(0, 360, 45):
        turned = cap.translate((-x, -y, -z)).rotate((0, 0, -bearing))
        tilt = degrees(atan2(travel + PLAY - 0.05, -turned.bounding_box()[0]))
        rocked = turned.rotate((0, tilt, 0)).rotate((0, 0, bearing)).translate((x, y, z - travel))
        assert not meet(rocked, around_cap(keypad.front, name)), bearing


def test_each_cap_stands_on_the_switches_that_its_board_file_reads_as_that_key(keypad):
    under = {switch: key.name for key in keypad.keys for switch in key.switches}
    printed_face = tuple(
        tuple(under.get(KEY_NAMES[switch], "") for switch in row) for row in KEYPAD_ROWS
    )
    assert printed_face == (LARGE_KEYS_FACE if keypad is SIX_KEYS else KEYPAD_FACE)
    for caps, keys in zip(printed_face, key_rows(load_board(keypad.board).keys), strict=True):
        assert all(cap in ("", KEY_NAMES[key]) for cap, key in zip(caps, keys, strict=True))


@pytest.mark.parametrize("name", ["cap-six PLUS", "cap-six MINUS"])
def test_a_large_cap_that_looks_the_same_either_way_up_works_either_way_up(name):
    cap, (x, y) = meshes()[name], CAPS[name].symbol_centre
    turned = cap.translate((-x, -y, 0)).rotate((0, 0, 180)).translate((x, y, 0))
    assert (cap - turned).volume() < 5


@each_cap(SIX_KEYS)
def test_a_large_cap_is_at_least_22_by_30_mm(keypad, name):
    left, near, right, far = meshes()[name].slice(sizes.FACE).bounds()
    assert right - left > 22 and far - near > 30


def test_every_cap_has_a_symbol_of_its_own_that_a_nozzle_can_draw(keypad):
    symbols = {}
    for key in keypad.caps:
        cap, (x, y) = meshes()[key], CAPS[key].symbol_centre
        top = cap.bounding_box()[5]
        symbol, face = cap.slice(top - 0.5), cap.slice(top - 0.65)
        assert 10 < symbol.area() < face.area() / 2, key
        assert symbol.offset(-0.4).offset(0.4).area() > 0.95 * symbol.area(), key
        symbols[key] = symbol.translate((-x, -y))
    for one, other in combinations(symbols.values(), 2):
        assert (one - other).area() + (other - one).area() > 3


@pytest.mark.parametrize("key", ["GO", "BANK"])
def test_go_and_bank_are_wider_and_taller_than_the_rest(keypad, key):
    caps = {key.name: meshes()[name] for name, key in keypad.caps.items()}

    def width_and_top(key):
        left, _, _, right, _, top = caps[key].bounding_box()
        return right - left, top

    width, top = width_and_top(key)
    for other_width, other_top in map(width_and_top, caps.keys() - {"GO", "BANK"}):
        assert width > other_width + 3 and top > other_top + 1


@pytest.mark.parametrize("name", ["pane", "tray", "board", "door"])
def test_a_piece_is_held_from_every_side(keypad, name):
    pieces = {part: printed(part) for part in (keypad.front, "back", "tray", "door")} | {
        "pane": bought.pane(),
        "board": bought.board(),
        "screws": union([*bought.shell_screws(), bought.door_screw()]),
    }
    piece = pieces.pop(name)
    rest = union([*pieces.values()])
    for way in EVERY_WAY:
        assert meet(moved(piece, way, 0.7), rest), way


def test_the_pane_covers_the_window_wherever_it_slides(keypad):
    window = printed(keypad.front).slice(sizes.CEILING + sizes.PANE_THICKNESS + 0.3)
    for dx, dy in product((-1, 1), repeat=2):
        pane = bought.pane().translate((dx, dy, 0)).project()
        assert len((pane ^ window).to_polygons()) == 2, "it should overlap in an unbroken ring"


def test_the_display_can_be_read_from_a_chair(keypad):
    lit = slab(LAYOUT.display.centre, LAYOUT.display.size, around(LAYOUT.display.top + 0.1, 0.1))
    for angle in (0, 35):
        sight = Manifold.batch_hull([lit, lit.translate((0, -30 * tan(radians(angle)), 30))])
        assert not meet(sight, printed(*parts_of(keypad))), angle


def test_a_card_lies_close_over_the_whole_antenna_and_cannot_slide_off(case):
    antenna, card = LAYOUT.antenna, bought.card()
    between = slab(antenna.centre, antenna.size, (antenna.top, card.bounding_box()[2]))
    assert (between.project() - card.project()).is_empty()
    assert card.bounding_box()[2] - antenna.top < 6
    assert (between ^ case).volume() / between.project().area() <= 1.6
    assert not meet(moved(card, UP, 1.5), case)
    for way in EVERY_WAY[1:]:
        assert meet(moved(card, way, 1.5), case), way


def test_no_metal_is_near_the_antenna():
    antenna = slab(LAYOUT.antenna.centre, LAYOUT.antenna.size, (-50, 50))
    metal = union([*bought.shell_screws(), *bought.shell_inserts(), bought.door_screw()])
    assert antenna.min_gap(metal, 30) > 20


def test_a_usb_plug_goes_all_the_way_in(case):
    (x, y, z), (width, height) = LAYOUT.usb.mouth, LAYOUT.usb.plug
    plug = block(around(x, width + 1), (y - 40, y), around(z, height + 1.8))
    assert not meet(plug, case)


def test_a_toothpick_reaches_bootsel(case):
    button = LAYOUT.bootsel
    assert not meet(rod(button.centre, 2.2, (sizes.BASE - 10, button.top)), case)
    assert meet(rod(button.centre, 3.5, (sizes.BASE - 10, button.top)), case)


def test_the_cells_come_out_only_with_the_door_off():
    for cell in bought.cells():
        way_out = Manifold.batch_hull([cell, moved(cell, DOWN, 40)])
        assert not meet(way_out, printed("back"))
        assert meet(moved(cell, DOWN, 2.5), printed("door"))


def test_each_screw_has_a_seat_a_good_grip_and_room_at_its_tip(case):
    screws = [*bought.shell_screws(), bought.door_screw()]
    inserts = [*bought.shell_inserts(), bought.door_insert()]
    for screw, insert in zip(screws, inserts, strict=True):
        head, tip = screw.bounding_box()[2::3]
        assert head > sizes.BASE
        assert tip - insert.bounding_box()[2] > 3
        assert meet(moved(screw, UP, 0.5), case)
        beyond = moved(screw, UP, 1.0).trim_by_plane(UP, tip)
        assert not meet(beyond, union([case, bought.board(), *on_the_board().values()]))
        left, near, bottom, right, far, top = insert.bounding_box()
        centre, z = ((left + right) / 2, (near + far) / 2), (bottom + 0.01, top)
        assert not meet(rod(centre, 3.9, z), case)
        assert (rod(centre, 6.4, z) - rod(centre, 4.1, z) - case).volume() < 0.02


def test_the_doors_screw_stays_in_the_door_and_its_insert_in_the_back():
    assert meet(moved(bought.lock_nut(), DOWN, 0.6), printed("door"))
    assert meet(moved(bought.door_insert(), DOWN, 0.3), printed("back"))
    left, near, _, right, far, _ = printed("door").bounding_box()
    assert min(right - left, far - near) > SMALLEST_WHOLE_PART


def test_the_door_meets_its_seat_before_the_lock_nut_meets_anything():
    assert meet(moved(printed("door"), UP, 0.55), printed("back"))
    assert not meet(moved(bought.lock_nut(), UP, 0.55), printed("back"))


def test_the_tongues_hold_the_door_until_it_has_swung_open():
    fixed = printed("back") + on_the_board()["holder"]
    assert meet(moved(printed("door"), DOWN, 0.5), fixed)

    x, z = door.HATCH_X[1], sizes.DOOR_INSIDE - door.TONGUE_THICKNESS - sizes.LAYER / 2
    for lift in (0.5, 1, 2, 4, 7, 10, 12):
        angle = degrees(atan2(lift, x - door.SCREW[0]))
        swung = printed("door").translate((-x, 0, -z)).rotate((0, -angle, 0)).translate((x, 0, z))
        screw = moved(bought.door_screw() + bought.lock_nut(), DOWN, lift)
        assert not meet(swung + screw, fixed), lift
    for pull in (1, 2, 3, 4):
        away = swung.translate((-pull, 0, -pull * tan(radians(angle))))
        assert not meet(away + screw.translate((-pull, 0, 0)), fixed), pull
    assert not meet(moved(away, DOWN, 2), fixed)
