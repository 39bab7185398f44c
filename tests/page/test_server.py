"""The server answers only its own page, and no message can stop it."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

import pytest
from aiohttp import WSCloseCode, WSMsgType, WSServerHandshakeError
from aiohttp.test_utils import TestClient, TestServer
from hypothesis import given, settings
from hypothesis import strategies as st

from picoteller.input.key_codes import KEY_NAMES
from picoteller_page.core.controller import BadMessage
from picoteller_page.server.message_schemas import MAX_MESSAGE_BYTES, parse_message
from picoteller_page.server.routes import PageServer
from picoteller_page.server.serving import keep_time
from support import page_script
from support.visitor import Visitor

ROUTES = (
    "/",
    "/static/server/main.js",
    "/recording",
    "/game/save",
    "/replaced",
    "/socket",
    "/nowhere",
)
GIVE_UP_S = 60

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
FIELDS = {
    "down": {"key": st.sampled_from(KEY_NAMES)},
    "up": {"key": st.sampled_from(KEY_NAMES), "held_ms": st.integers()},
    "tap": {"card": st.sampled_from(["A", "H", "a", "A\n", "deed:0", "deed:64", "deed:65"])},
    "lay": {"card": st.sampled_from(["B", "deed:1", "uid:00"])},
    "choose": {"row": st.integers(), "name": st.sampled_from(["Standings", ""])},
    "power": {"on": st.booleans()},
    "edition": {"name": st.sampled_from(["millions", "junior", "../junior"])},
}
near_misses = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just(kind)} | {name: st.one_of(v, v, anything) for name, v in fields.items()}
    )
    for kind, fields in FIELDS.items()
)
messages = (near_misses | anything).map(json.dumps) | st.text() | st.binary()


@asynccontextmanager
async def client_of(visitor):
    server = PageServer(visitor.controller)
    async with asyncio.timeout(GIVE_UP_S), TestClient(TestServer(server.app)) as client:
        clock = asyncio.create_task(keep_time(server, lambda: False))
        yield client
        assert not clock.done()
        clock.cancel()


async def until(socket, part, wanted=bool):
    while True:
        update = await socket.receive_json()
        if part in update and wanted(update[part]):
            return update[part]


async def join(socket):
    for message in page_script.messages("A BANK"):
        await socket.send_json(message)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Host": "example.invalid:{port}"},
        {"Host": "localhost.example.invalid:{port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://127.0.0.1:{port}.example.invalid"},
        {"Origin": "null"},
        {"Origin": ""},
    ],
    ids=str,
)
def test_foreign_headers_are_refused_on_every_route(headers):
    async def run():
        async with client_of(Visitor()) as client:
            sent = {name: value.format(port=client.port) for name, value in headers.items()}
            for route in ROUTES:
                assert (await client.get(route, headers=sent)).status == 403
            with pytest.raises(WSServerHandshakeError, match="403"):
                await client.ws_connect("/socket", headers=sent)

    asyncio.run(run())


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_its_own_page_is_served_and_may_load_nothing_from_elsewhere(name):
    async def run():
        async with client_of(Visitor("pico-keypad")) as client:
            own = {"Host": f"{name}:{client.port}", "Origin": f"http://{name}:{client.port}"}
            page = await client.get("/", headers=own)
            assert 'data-keys="keypad"' in await page.text()
            assert "default-src 'self'" in page.headers["Content-Security-Policy"]
            assert (await client.get("/static/server/main.js", headers=own)).status == 200
            for other in "..%2Fdocument.py", "wasm/main.js", "a" * 500:
                assert (await client.get("/static/" + other, headers=own)).status == 404

    asyncio.run(run())


def test_two_pages_share_one_unit():
    async def run():
        async with client_of(Visitor()) as client:
            one, other = [await client.ws_connect("/socket") for _ in range(2)]
            await join(one)
            for socket in one, other:
                game = await until(socket, "game", lambda game: game["players"])
                assert game["players"][0]["balance"] == 18

    asyncio.run(run())


def test_a_page_that_closes_lets_go_of_its_key():
    async def run():
        async with client_of(Visitor()) as client:
            one, other = [await client.ws_connect("/socket") for _ in range(2)]
            await join(one)
            await one.send_json({"type": "down", "key": "GO"})
            await one.close()
            # GO pays on its release; held on, it would start a new game.
            await until(other, "game", lambda game: [p["balance"] for p in game["players"]] == [20])

    asyncio.run(run())


def test_a_bad_message_is_answered_and_an_oversized_one_closes_only_its_socket():
    async def run():
        async with client_of(Visitor()) as client:
            one, other = [await client.ws_connect("/socket") for _ in range(2)]
            await other.send_json({"type": "down", "key": "JUMP"})
            assert "no such key" in await until(other, "notice")
            await one.send_str(" " * (MAX_MESSAGE_BYTES + 1))
            while (frame := await one.receive()).type == WSMsgType.TEXT:
                pass
            assert frame.data == WSCloseCode.MESSAGE_TOO_BIG
            await join(other)
            await until(other, "game", lambda game: game["players"])

    asyncio.run(run())


@settings(deadline=None, max_examples=300)
@given(messages)
def test_any_message_is_understood_or_refused(data):
    with suppress(BadMessage):
        assert parse_message(data)["type"] == json.loads(data)["type"]


@settings(deadline=None, max_examples=6)
@given(st.lists(messages, min_size=10, max_size=30))
def test_the_unit_still_works_after_any_messages(batch):
    async def run():
        visitor = Visitor("pico-keypad")
        async with client_of(visitor) as client:
            socket = await client.ws_connect("/socket")
            for data in batch:
                small = data[: MAX_MESSAGE_BYTES // 5]
                await (socket.send_bytes if isinstance(data, bytes) else socket.send_str)(small)
            await socket.send_json({"type": "edition", "name": "vibranium"})
            await until(socket, "game", lambda game: game["edition"] == "vibranium")
            assert not visitor.crashes

    asyncio.run(run())
