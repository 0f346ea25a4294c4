"""Calls the server in a test, as a host would."""

import asyncio
from dataclasses import dataclass
from typing import Any

from mcp import Client
from mcp.types import TextContent

from server.tools import mcp


@dataclass
class Result:
    data: Any
    text: str
    is_error: bool


def call(tool: str, **arguments: object) -> Result:
    async def run() -> Result:
        async with Client(mcp) as client:
            reply = await client.call_tool(tool, arguments)
        text = "".join(block.text for block in reply.content if isinstance(block, TextContent))
        return Result(reply.structured_content, text, reply.is_error)

    return asyncio.run(run())
