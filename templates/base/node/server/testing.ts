// Calls the server in a test, as a host would.

import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { createServer } from "./server.ts";

export async function call<Data>(name: string, args: Record<string, unknown>) {
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "0" });
  await createServer().connect(serverEnd);
  await client.connect(clientEnd);
  try {
    const { structuredContent, content, isError = false } = await client.callTool({ name, arguments: args });
    const text = content.map((block) => (block.type === "text" ? block.text : "")).join("");
    return { data: structuredContent as Data, text, isError };
  } finally {
    await client.close();
  }
}
