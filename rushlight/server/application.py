"""The whole site as one ASGI application."""

import asyncio

from campaigns.hosting.asgi import Receive, Scope, Send
from campaigns.live import socket
from campaigns.live.hub import hub
from rushlight.server.gateway import Gateway
from rushlight.server.workers import Workers

# Views share one interpreter, so more threads add no speed. These let quick views pass a few slow ones.
THREADS = 8


class Site:
    def __init__(self) -> None:
        self.workers = Workers(THREADS)
        self.gateway = Gateway(self.workers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self.gateway(scope, receive, send)
        elif scope["type"] == "websocket":
            await socket.application(scope, receive, send)
        else:
            await self._lifespan(receive, send)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        await hub.start(self.workers.busy)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await hub.stop()
        await asyncio.to_thread(self.workers.stop)
        await send({"type": "lifespan.shutdown.complete"})
