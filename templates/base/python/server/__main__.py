"""Serves the app over stdio, or with --http over Streamable HTTP."""

import argparse
import contextlib

from .tools import mcp


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m server", description=__doc__)
    parser.add_argument("--http", action="store_true", help="serve Streamable HTTP at /mcp instead of stdio")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on, with --http")
    parser.add_argument("--port", type=int, default=3000, help="the port to listen on, with --http")
    flags = parser.parse_args()

    if flags.http:
        mcp.run("streamable-http", host=flags.host, port=flags.port, stateless_http=True)
    else:
        # Standard output now belongs to the protocol: print with logging, which writes to standard error.
        mcp.run("stdio")


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
