"""python-socketio on uvicorn. Whatever is posted to /publish is emitted to everyone."""

import sys

import socketio
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

server = socketio.AsyncServer(async_mode="asgi", transports=["websocket"])


async def publish(request: Request) -> Response:
    await server.emit("page", await request.body())
    return Response()


if __name__ == "__main__":
    app = socketio.ASGIApp(server, Starlette(routes=[Route("/publish", publish, methods=["POST"])]))
    uvicorn.run(app, port=int(sys.argv[1]), ws="websockets-sansio", ws_per_message_deflate=False, log_level="error")
