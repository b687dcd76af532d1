"""What passes between `serve` and its worker, on a pair of sockets that no other program can reach.

`serve` sends a request, and `STOP` if its reader goes. The worker sends ASGI's messages, and then `END`.
"""

import asyncio
import pickle
import socket
import struct
from typing import Any

STOP = END = None
_LENGTH = struct.Struct("!I")


def packed(*things: object) -> bytes:
    return b"".join(_LENGTH.pack(len(each)) + each for each in map(pickle.dumps, things))


async def read(reader: asyncio.StreamReader) -> Any:
    """Raises EOFError or OSError if the other process has gone."""
    (length,) = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
    return pickle.loads(await reader.readexactly(length))


def receive(channel: socket.socket) -> Any:
    """The same on a thread. It reads nothing ahead, so that a `STOP` stays where the thread can see it."""
    (length,) = _LENGTH.unpack(_exactly(channel, _LENGTH.size))
    return pickle.loads(_exactly(channel, length))


def _exactly(channel: socket.socket, length: int) -> bytearray:
    found = bytearray()
    while len(found) < length:
        if not (part := channel.recv(length - len(found))):
            raise EOFError
        found += part
    return found
