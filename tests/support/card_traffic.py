"""Real cards' traffic, from the Proxmark3 project's traces/hf_14a_*.trace: what was sent, and the
reply. The smart card's trace is known only as far as its first select."""

from picoteller_sim.models.cards import Card


def _exchanges(*pairs):
    return [(bytes.fromhex(sent), bytes.fromhex(reply)) for sent, reply in pairs]


SHORT_UID = bytes.fromhex("B0BB8904")
SHORT_TRAFFIC = _exchanges(
    ("52", "04 00"),
    ("93 20", "B0 BB 89 04 86"),
    ("93 70 B0 BB 89 04 86 3D 30", "08 B6 DD"),
)

LONG_UID = bytes.fromhex("04A81D12DE5F80")
LONG_TRAFFIC = _exchanges(
    ("26", "44 00"),
    ("93 20", "88 04 A8 1D 39"),
    ("93 70 88 04 A8 1D 39 BB 3B", "04 DA 17"),
    ("95 20", "12 DE 5F 80 13"),
    ("95 70 12 DE 5F 80 13 51 12", "00 FE 51"),
)

SMART_UID = bytes.fromhex("048D24") + bytes.fromhex("01020304")  # the last four are made up
SMART_TRAFFIC = _exchanges(
    ("52", "44 03"),
    ("93 70 88 04 8D 24 25 6A BA", "24 D8 36"),
)


def smart_card():
    return Card(SMART_UID, atqa=b"\x44\x03", sak=0x20)
