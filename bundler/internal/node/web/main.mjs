// @ts-check
// The Node side of the compiler: one JSON request a line in, one reply a line out. See node.go for both.
import { createInterface } from "node:readline";
import { problemOf } from "./problem.mjs";
import { styles } from "./styles.mjs";
import { svelte, svelteModule } from "./svelte.mjs";
import { vue } from "./vue.mjs";

/**
 * @typedef {{ id: number, task: keyof typeof tasks, path: string, source: string, config?: string, tailwind?: string,
 *   folders?: { prefix: string, path: string }[], outside?: string[] }} Request
 * @typedef {{ code: string, path: string, module?: boolean }} Style
 * @typedef {{ code: string, lang?: string, map?: string, styles?: Style[], files?: string[], globs?: string[],
 *   configs?: string[], warnings?: import("./problem.mjs").Problem[] }} Reply
 */

const tasks = { styles, svelte, svelteModule, vue };

/**
 * The last reply for each file that depends on nothing else, so that a rebuild compiles only what changed.
 * @type {Map<string, { source: string, reply: Reply }>}
 */
const compiled = new Map();

/** @param {Request} request */
async function answer(request) {
  const last = compiled.get(request.path);
  if (last?.source === request.source) return last.reply;
  const reply = await tasks[request.task](request);
  if (request.task !== "styles" && !reply.files?.length) compiled.set(request.path, { source: request.source, reply });
  return reply;
}

createInterface({ input: process.stdin })
  .on("close", () => process.exit())
  .on("line", async (/** @type {string} */ line) => {
    const request = JSON.parse(line);
    const reply = await answer(request).catch((error) => ({ error: problemOf(error) }));
    process.stdout.write(`\0mcpapp ${JSON.stringify({ id: request.id, ...reply })}\n`);
  });
