from mcp.server.mcpserver import MCPServer

app = MCPServer("pantry")


@app.tool(annotations={"readOnlyHint": True})
def stock() -> str:
    """Say what is in the pantry, as JSON."""
    return '{"checked": "2026-03-09", "items": [{"name": "Rye flour", "kg": 12.5}, {"name": "Salt", "kg": null}]}'


app.run()
