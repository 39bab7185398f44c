"""Validates each message from the page's WebSocket, and refuses a bad one with the reason."""

import re
from typing import Annotated, Literal, cast

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from picoteller.input.key_codes import KEY_NAMES
from picoteller.ledger.state_fields import MAX_PLAYERS
from picoteller_page.core.controller import BadMessage
from picoteller_page.core.protocol import Input
from picoteller_sim.hardware.named_cards import uid_of

MAX_MESSAGE_BYTES = 1024


def _known_key(name: str) -> str:
    if name not in KEY_NAMES:
        raise ValueError("there is no such key")
    return name


def _known_card(name: str) -> str:
    uid_of(name)
    return name


def _known_button(name: str) -> str:
    is_card_or_deed = name.startswith(("card:", "deed:"))
    if is_card_or_deed and not re.fullmatch("card:[A-H]|deed:[1-9][0-9]?", name):
        raise ValueError("there is no such card")
    return _known_card(name) if name.startswith("deed:") else name


Key = Annotated[str, AfterValidator(_known_key)]
Card = Annotated[str, Field(pattern=r"^([A-H]|deed:[1-9][0-9]?)$"), AfterValidator(_known_card)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class MoveKey(Strict):
    type: Literal["down", "up"]
    key: Key
    # How long the key has been down in the browser. The server cannot time this itself, because a
    # message can be late: it may wait in a queue, or until the page knows that a touch is no swipe.
    held_ms: int = Field(default=0, ge=0)


class MoveCard(Strict):
    type: Literal["tap", "lay", "lift"]
    card: Card


class Power(Strict):
    type: Literal["power"]
    on: bool


class Skip(Strict):
    type: Literal["skip"]


class ChooseEdition(Strict):
    type: Literal["edition"]
    name: str


class ChooseRow(Strict):
    type: Literal["choose"]
    row: int = Field(ge=0)
    name: str


class Act(Strict):
    """A tap in the page's touch layout. `name` is a button's id, or like "card:A" or "deed:3"."""

    type: Literal["act"]
    name: Annotated[str, AfterValidator(_known_button)]


class PadKey(Strict):
    type: Literal["pad"]
    key: Annotated[str, Field(pattern="^([0-9]|PLUS|BACK)$")]


class Name(Strict):
    """`name` is a player's name that the unit asked for, or a language code such as "en"."""

    type: Literal["name", "language"]
    name: str


class Seat(Strict):
    card: Annotated[str, Field(pattern="^[A-H]$")]
    name: str


class Players(Strict):
    """Joins these cards to the game, in this order, and names their players."""

    type: Literal["players"]
    players: Annotated[list[Seat], Field(max_length=MAX_PLAYERS)]


UnitMessage = MoveKey | MoveCard | Power | Skip | ChooseEdition | ChooseRow
Message = UnitMessage | Act | PadKey | Name | Players
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse_message(data: str | bytes) -> Input:
    try:
        return cast(Input, _MESSAGE.validate_json(data).model_dump())
    except ValidationError as error:
        first = error.errors()[0]
        place = f"{first['loc'][-1]}: " if first["loc"] else ""
        raise BadMessage(f"The simulator ignored a message ({place}{first['msg']}).") from None
