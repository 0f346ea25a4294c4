// The log of the server's stderr, and of a build command's output.

import { count, hint } from "../content.ts";
import { fill, h } from "../dom.ts";
import type { Update } from "../types.gen.ts";
import { LogPanel } from "./panel.ts";

export class OutputPanel extends LogPanel {
  /** The line that has no end yet. It stands beneath the log until it has one. */
  readonly #unfinished = h("div", { class: "text code unfinished" });
  #total = 0;

  constructor(hasServer: boolean) {
    super(hasServer ? "Server stderr" : "Build output", hasServer ? "Server output" : "Build log", false);
    this.element.hidden = !hasServer;
    this.body.after(this.#unfinished);
  }

  receive({ stderr = [], skipped = 0, unfinished }: Update): void {
    if (unfinished === undefined) return;
    const rows = stderr.map((line) => () => h("div", { class: "text code" }, line || " "));
    this.append(skipped > 0 ? [() => hint(`${count(skipped, "line")} skipped`), ...rows] : rows);
    fill(this.#unfinished, unfinished);
    this.#total += stderr.length + skipped;
    const lines = this.#total + (unfinished ? 1 : 0);
    fill(this.summary, lines > 0 && count(lines, "line"));
    if (lines > 0) this.element.hidden = false;
  }
}
