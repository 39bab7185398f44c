"""The rules for a player's name that is typed on the page."""

from picoteller.render.font import can_draw
from picoteller.render.fonts_icons_and_tunes import TEXT_CHARS
from picoteller.render.rare_segment_letters import MORE_CHARS
from picoteller.text.player_names_and_pictures import LONGEST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from picoteller_page.core.protocol import NameRules

# The page's JavaScript checks a typed name by these rules, so that it can say what is wrong.
NAME_RULES: "NameRules" = {
    "letters": "".join(filter(can_draw, TEXT_CHARS + MORE_CHARS)),
    "longest": LONGEST_NAME,
}


def is_valid_name(name: str) -> bool:
    return len(name) <= LONGEST_NAME and all(map(can_draw, name))
