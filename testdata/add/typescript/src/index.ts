import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const shop = new McpServer({ name: "orders", version: "0.1.0" });

const order = z.object({ id: z.string(), customer: z.string(), total: z.number(), paid: z.boolean() });
const orders = [
  { id: "A-1001", customer: "Harbour Bakery", total: 182.5, paid: true },
  { id: "A-1002", customer: "Mill Lane Cycles", total: 64, paid: false },
];

shop.registerTool(
  "list_orders",
  {
    description: "List the orders.",
    outputSchema: z.object({ key: z.string(), orders: z.array(order) }),
    annotations: { readOnlyHint: true },
  },
  () => ({ content: [{ type: "text", text: "There are two orders." }], structuredContent: { key: "week-11", orders } }),
);

await shop.connect(new StdioServerTransport());
