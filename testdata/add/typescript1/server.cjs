const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
const { StdioServerTransport } = require("@modelcontextprotocol/sdk/server/stdio.js");

const server = new McpServer({ name: "tides", version: "0.1.0" });

const tides = [
  { harbour: "Saltmouth", high: "06:12", metres: 4.1 },
  { harbour: "Gull Point", high: "06:47", metres: 3.6 },
];
server.tool("tides", "Today's high tides.", () => ({ content: [{ type: "text", text: JSON.stringify(tides) }] }));

server.connect(new StdioServerTransport());
