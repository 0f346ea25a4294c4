// Serves server.mjs on stdio. Its argument is JSON: a `rewrite`, or bytes of `padding` for the view.
import { createInterface } from "node:readline";
import { answersUnder, OLDER, reply } from "./server.mjs";

const { padding = 0, rewrite } = JSON.parse(process.argv[2]);
const answers = answersUnder(OLDER);
answers["resources/read"].contents[0].text += " ".repeat(padding);
for await (const line of createInterface({ input: process.stdin })) {
  const text = reply({ answers, rewrite }, JSON.parse(line));
  if (text) console.log(text);
}
