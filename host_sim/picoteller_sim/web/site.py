"""The routes: the page, its files, its socket and the saved scenario."""

from pathlib import Path
from string import Template

from aiohttp import WSCloseCode, web

from picoteller_sim.web.bug_report import PLAY_NAME
from picoteller_sim.web.guard import add_headers, refuse_strangers
from picoteller_sim.web.page_link import PageLink
from picoteller_sim.web.tabletop import Tabletop

STATIC = Path(__file__).with_name("static")


class Site:
    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._links: set[PageLink] = set()
        self.app = web.Application(middlewares=[refuse_strangers])
        self.app.on_response_prepare.append(add_headers)
        self.app.on_shutdown.append(self._close_links)
        self.app.add_routes(
            [
                web.get("/", self._page),
                web.get("/socket", self._socket),
                web.get("/recording", self._recording),
                *(web.get(f"/static/{path.name}", self._file) for path in STATIC.iterdir()),
            ]
        )

    def tick(self, real_ms: int) -> None:
        """Lets time pass at the table, and tells every page."""
        self._table.tick(real_ms)
        tones, notice = self._table.take_events()
        for link in self._links:
            link.tell(tones, notice)

    async def _page(self, request: web.Request) -> web.Response:
        page = Template((STATIC / "index.html").read_text(encoding="utf-8"))
        return web.Response(text=page.substitute(self._table.board), content_type="text/html")

    async def _file(self, request: web.Request) -> web.FileResponse:
        """Each file has a route of its own, so no request names a path."""
        return web.FileResponse(STATIC / request.url.name)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        link = PageLink(self._table)
        await link.socket.prepare(request)
        self._links.add(link)
        try:
            await link.serve()
        finally:
            self._links.remove(link)
        return link.socket

    async def _recording(self, request: web.Request) -> web.Response:
        return web.Response(
            body=self._table.bug_report().encode(),
            content_type="application/octet-stream",
            headers={"Content-Disposition": f'attachment; filename="{PLAY_NAME}"'},
        )

    async def _close_links(self, app: web.Application) -> None:
        for link in list(self._links):
            await link.socket.close(code=WSCloseCode.GOING_AWAY, drain=False)
