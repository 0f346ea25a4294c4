// Writes a screen out in a few lines, for a reader who cannot see it. Each control has a name that works as a target.

import type { Canvases } from "./canvas.ts";
import { accessibleName, roleOf } from "./names.ts";
import { statesOf } from "./states.ts";
import type { Box, Piece, Survey } from "./survey.ts";
import type { Targets } from "./targets.ts";
import { fieldText, textOf } from "./text.ts";
import type { Tree } from "./tree.ts";

/** The roles of what is told on one line, and of what has its content set in under it. */
const ROW = /^(row|listitem|heading|alert|status)$/;
const GROUP = /^(dialog|alertdialog|menu|tabpanel|article)$/;
/** The roles that do not say that something can be clicked. */
const INERT = /^(|paragraph|listitem|cell|row|heading|img|article|group|region)$/;
const READ_ONLY = "input[readonly], textarea[readonly]";
const PICTURE = "img, canvas, video, iframe, svg:not(svg *)";

/** How many options of a list are named. */
const MAX_OPTIONS = 8;

/** Pictures smaller than this, in CSS pixels, are ornament. */
const ICON = 32;

export class Outline {
  readonly #tree: Tree;
  readonly #canvases: Canvases;
  readonly #targets: Targets;
  readonly #controls: Set<Box>;
  readonly #parts: Map<Node, Box | Piece>;
  readonly #unread: Set<Node>;

  constructor(found: Survey, controls: Box[], targets: Targets, tree: Tree, canvases: Canvases) {
    this.#tree = tree;
    this.#canvases = canvases;
    this.#targets = targets;
    this.#controls = new Set(controls);
    this.#unread = new Set(found.unread);
    this.#parts = new Map<Node, Box | Piece>([
      ...found.boxes.map((box) => [box.element, box] as const),
      ...found.pieces.filter(({ visible }) => visible).map((piece) => [piece.node, piece] as const),
    ]);
  }

  linesOf(box: Box): string[] {
    const role = box.visible ? roleOf(box.element) : "";
    if (this.#controls.has(box) && !(ROW.test(role) && this.#holdsControl(box))) return this.#control(box);
    if (box.visible && box.element.matches(READ_ONLY)) return this.#control(box).map((line) => `${line} [read-only]`);
    const lines = [...this.#picture(box), ...this.#content(box)];
    if (lines.length === 0) return lines;
    if (ROW.test(role))
      return [`${role === "listitem" ? "item" : role}: ${lines.map((line) => line.trim()).join(" | ")}`];
    return GROUP.test(role) ? [`${named(role, accessibleName(box.element, this.#tree))}:`, ...indented(lines)] : lines;
  }

  /** Text that flows together is one line, and each block or control starts another. */
  #content(box: Box): string[] {
    const lines: string[] = [];
    let flowing = "";
    const breakLine = (...blocks: string[]) => {
      lines.push(flowing.replace(/\s+/g, " ").trim(), ...blocks);
      flowing = "";
    };
    for (const node of this.#tree.childrenOf(box.element)) {
      const part = this.#parts.get(node);
      if (this.#unread.has(node) && lines.at(-1) !== "…") breakLine("…");
      else if (!part) flowing += " ";
      else if ("node" in part) flowing += part.node.data;
      else if (this.#flows(part)) flowing += this.#flowingText(part);
      else breakLine(...this.linesOf(part));
    }
    breakLine();
    return lines.filter(Boolean);
  }

  #flows(box: Box): boolean {
    const isPlain =
      box.style.display === "inline" && !this.#controls.has(box) && !box.element.matches(`${PICTURE}, svg *`);
    return isPlain && box.children.every((child) => this.#flows(child));
  }

  #flowingText(box: Box): string {
    const textIn = (node: Node) => {
      const part = this.#parts.get(node);
      return !part ? " " : "node" in part ? part.node.data : this.#flowingText(part);
    };
    return [...this.#tree.childrenOf(box.element)].map(textIn).join("") || " ";
  }

  #control(box: Box): string[] {
    const { element } = box;
    const [name, role] = [this.#targets.nameOf(box), roleOf(element).replace(INERT, "clickable")];
    const head = name ? named(role, name) : `${role} ${JSON.stringify(this.#targets.targetOf(box))}`;
    const value = element.matches("input[type=range]") ? (element as HTMLInputElement).value : fieldText(box);
    const states = statesOf(box).filter((state) => state !== "enabled");
    const options = [...((element as Partial<HTMLSelectElement>).options ?? [])].map(({ label }) => label);
    const line = [
      head,
      value && value !== name && `= ${JSON.stringify(value)}`,
      options.length > 0 &&
        `of ${options.slice(0, MAX_OPTIONS).join(", ")}${options.length > MAX_OPTIONS ? ", …" : ""}`,
      states.length > 0 && `[${states.join(", ")}]`,
    ];
    // A card that is clicked as a whole has more to it than its name.
    const hasMore = !value && (!name.includes(textOf(box)) || this.#holdsControl(box));
    return [
      line.filter(Boolean).join(" "),
      ...indented([...this.#picture(box), ...(hasMore ? this.#content(box) : [])]),
    ];
  }

  #holdsControl(box: Box): boolean {
    return box.children.some((child) => this.#controls.has(child) || this.#holdsControl(child));
  }

  #picture({ element, rect, visible }: Box): string[] {
    if (!visible || !element.matches(PICTURE) || Math.max(rect.width, rect.height) <= ICON) return [];
    const head = `${named(element.localName, accessibleName(element, this.#tree))} ${Math.round(rect.width)}x${Math.round(rect.height)}`;
    const drawn = [...(this.#canvases.read(element) ?? [])];
    return [drawn.length > 0 ? `${head}: ${drawn.join(" | ")}` : head];
  }
}

function named(role: string, name: string): string {
  return name ? `${role} ${JSON.stringify(name)}` : role;
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
