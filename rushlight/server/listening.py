"""uvicorn, taught to open and close its port to the local network while it runs, and to stop promptly."""

import asyncio
import errno
import signal
import socket
import threading
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

import uvicorn
from django.conf import settings

from campaigns.hosting.asgi import Application
from rules.errors import Refusal
from rushlight.server.lean_socket import LeanSocket

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
BACKLOG = 2048
# Seconds that requests in hand may take to finish. A person waits on Ctrl-C; a service manager is patient.
GRACE = {signal.SIGINT.value: 0.7, signal.SIGTERM.value: 10.0}


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server((EVERYWHERE if lan else LOOPBACK, port), backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use. Stop the program that has it, or choose another with --port."
            ) from error
        raise Refusal(
            f"Cannot listen on port {port} ({error.strerror}). Choose another with --port."
        ) from error


class Server(uvicorn.Server):
    """Also the `Door` that the invite page opens and closes."""

    def __init__(
        self,
        site: Application,
        listener: socket.socket,
        *,
        ready: Callable[[], None],
        give_up: Callable[[], None],
    ) -> None:
        config = uvicorn.Config(
            site,
            interface="asgi3",
            lifespan="on",
            ws=LeanSocket,
            ws_per_message_deflate=False,
            ws_max_size=4096,  # Browsers only listen.
            backlog=BACKLOG,
            timeout_keep_alive=75,  # Longer than a proxy keeps an idle connection.
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="warning",
        )
        super().__init__(config)
        host, self.port = listener.getsockname()
        self.is_open: bool = host == EVERYWHERE
        self._listener, self._ready, self._give_up = listener, ready, give_up
        self._turn = threading.Lock()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        await super().startup([self._listener])
        self._ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Giving up loses nothing that was acknowledged: the database rolls back what was half done.
        timer = threading.Timer(0 if self.should_exit else GRACE.get(sig, 0), self._give_up)
        timer.daemon = True
        timer.start()
        self.should_exit = True

    def set_open(self, wanted: bool) -> None:
        """Called from a view's thread."""
        with self._turn:
            if wanted != self.is_open:
                asyncio.run_coroutine_threadsafe(self._listen_again(wanted), self._loop).result()

    async def _listen_again(self, lan: bool) -> None:
        # The two addresses overlap, so the old listener must go first. Its connections outlive it.
        self.servers.pop().close()
        try:
            listener = listen(self.port, lan=lan)
            self.is_open = lan
        except Refusal:
            await self._accept_on(listen(self.port, lan=self.is_open))
            raise
        await self._accept_on(listener)
        if not lan:
            for connection in list(self.server_state.connections):
                if connection.transport.get_extra_info("sockname", ("",))[0] != LOOPBACK:
                    connection.transport.abort()

    async def _accept_on(self, listener: socket.socket) -> None:
        protocol: Any = self.config.http_protocol_class
        factory = partial(
            protocol, config=self.config, server_state=self.server_state, app_state=self.lifespan.state
        )
        self.servers.append(await self._loop.create_server(factory, sock=listener, backlog=BACKLOG))
