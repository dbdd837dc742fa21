"""The calling side of MCP."""

from support.channel import Channel
from support.failure import BenchError, last_words

GREETING = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}


def greet(channel: Channel) -> str:
    """Returns the server's instructions for a model."""
    reply = channel.call("initialize", GREETING, jsonrpc="2.0")
    channel.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
    return str(reply.get("instructions", ""))


def use_tool(channel: Channel, name: str, **arguments: object) -> str:
    result = channel.call("tools/call", {"name": name, "arguments": arguments}, jsonrpc="2.0")
    text = "\n".join(part.get("text", "") for part in result["content"])
    if result.get("isError"):
        raise BenchError(f"{name} failed: {last_words(text)}")
    return text
