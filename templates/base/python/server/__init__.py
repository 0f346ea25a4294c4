"""An MCP App's server. Start it with `python -m server`."""
