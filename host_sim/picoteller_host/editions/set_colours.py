"""Picks each deed set's colour, for pages and printouts. The browser runs it on MicroPython."""

from picoteller.rules.edition import DICE, STATION, Edition
from picoteller_host.editions.parse_cells import word
from picoteller_host.userfiles.unicode import without_accents

# Each colour with its names in the unit's languages, without spaces or accents. The first eight are
# the colours of the usual game board, in board order.
# fmt: off
_COLOURS = (
    ("#94603f", "brown braun marron brun marrone bruin brazowy коричневыи"),
    ("#a5d8f0", "lightblue skyblue hellblau bleuciel bleuclair celeste azulclaro azzurro lichtblauw"
                " błekitny голубои"),
    ("#e070b0", "pink rosa rose roze rozowy розовыи"),
    ("#f29a38", "orange naranja arancione oranje pomarancz pomaranczowy оранжевыи"),
    ("#e04a3f", "red rot rouge rojo rosso rood czerwony красныи"),
    ("#f5d742", "yellow gelb jaune amarillo giallo geel zołty желтыи"),
    ("#3da45a", "green grun vert verde groen zielony зеленыи"),
    ("#3563bd", "darkblue blue navy dunkelblau blau bleufonce bleu azul azuloscuro blu donkerblauw"
                " blauw granatowy niebieski синии"),
    ("#7e4bb5", "purple darkpurple violet indigo lila violett morado viola paars fioletowy"
                " фиолетовыи"),
    ("#c9a6e8", "lightpurple lavender"),
    ("#c7288f", "magenta fuchsia"),
    ("#8c2332", "maroon darkred crimson"),
    ("#a5dc78", "lightgreen lime hellgrun"),
    ("#1f6437", "darkgreen olive dunkelgrun"),
    ("#1b9c9c", "teal turquoise cyan aqua turkis turquesa turchese turkusowy бирюзовыи"),
    ("#d4a820", "gold or oro goud złoty золотои"),
    ("#e3d3ae", "beige tan"),
    ("#8a8f94", "grey gray silver grau gris grigio grijs szary серыи"),
    ("#26282b", "black schwarz noir negro nero zwart czarny черныи"),
    ("#f4f4f0", "white weiss blanc blanco bianco wit biały белыи"),
)
# fmt: on
_BY_NAME = {name: colour for colour, names in _COLOURS for name in names.split()}
_BY_KIND = {STATION: "#4d5358", DICE: "#b9bec2"}  # greys; DICE deeds are the utilities


def set_colours(sets: list[tuple[str, int]]) -> list[str]:
    """Each set is given as (its name, the kind of its deeds)."""
    named = [_BY_NAME.get(word(without_accents(name))) for name, _ in sets]
    spare = [colour for colour, _ in _COLOURS if colour not in named]
    colours = []
    for (_, kind), colour in zip(sets, named):
        spare = spare or [each for each, _ in _COLOURS]
        colours.append(colour or _BY_KIND.get(kind) or spare.pop(0))
    return colours


def deed_colours(edition: Edition) -> list[str]:
    firsts = [deed for deed in edition.deeds if edition.set_of(deed)[0] == deed]
    colours = set_colours([(edition.set_name(deed), edition.kind(deed)) for deed in firsts])
    return [colours[firsts.index(edition.set_of(deed)[0])] for deed in edition.deeds]
