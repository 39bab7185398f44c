"""Rarer 7-segment letters. Generated from picoteller_tools/art by `make art`."""

# fmt: off
MORE_CHARS = (
    'ĄĆĘŁŃŚŹŻąćęłńśźżБГДЖЗИ'
    'ЙЛПУФЦЧШЩЪЫЬЭЮЯЄҐбвгдж'
    'зийклмнптфцчшщъыьэюяєґ'
    'АВЕЁІЇКМНОРСТХаеёіїорс'
    'ух'
)
MORE_SEGMENTS = (
    b'w9y8Tm[[w9y8Tm[[}1^IO>'
    b'\x1d\x177nkjf*.]~|\x0fWgy1}\x7f1^I'
    b'O>\x1du\x17\x15v7xkjf*.]~|\x0fWgy1'
    b'w\x7fyy\x10\x10u\x15v?s9xvwyy\x10\x10?s9'
    b'nv'
)
