"""Serves the page to this computer only, and runs the unit's clock, until Ctrl-C or SIGTERM."""

import asyncio
import errno
import logging
import signal
import socket
import time
from collections.abc import Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.log import server_logger

from picoteller_host.errors import UserError
from picoteller_page.server.origin_guard import LOOPBACK
from picoteller_page.server.routes import PageServer

TICK_S = 0.015
STOP_WITHIN_S = 1


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = {errno.EADDRINUSE: "is already in use", errno.EACCES: "is reserved"}
        raise UserError(
            f"port {port} {cause.get(error.errno or 0, f'cannot be opened ({error})')}."
            " Name another with --port, or let --port 0 pick a free one"
        ) from None


def serve(server: PageServer, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """`on_ready` is called with the page's URL once the server is up."""
    stops: list[int] = []
    # The handler only records the signal. Raising an exception could interrupt a flash write.
    handlers = {
        number: signal.signal(number, lambda number, frame: stops.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }

    server_logger.addFilter(_is_our_fault)

    async def run() -> None:
        runner = web.AppRunner(server.app, access_log=None, shutdown_timeout=STOP_WITHIN_S)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            on_ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
            await keep_time(server, lambda: bool(stops))
        finally:
            await runner.cleanup()

    try:
        asyncio.run(run())
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A log filter that hides the tracebacks of malformed HTTP requests."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


async def keep_time(server: PageServer, stopped: Callable[[], bool]) -> None:
    last_ms = time.monotonic_ns() // 1_000_000
    while not stopped():
        await asyncio.sleep(TICK_S)
        now_ms = time.monotonic_ns() // 1_000_000
        server.tick(now_ms - last_ms)
        last_ms = now_ms
