// Finds what a user could click, sorts it into kinds, and aims at one of each.

import type { Control } from "../types.gen.ts";
import { isChosen, isRepeated, labelOf, rowOf, shapeOf } from "./rows.ts";
import { spy } from "./spy.ts";
import { type Box, closest, contains, isPage, type Survey } from "./survey.ts";
import { brief, nameOf, type Tree } from "./tree.ts";

const NATIVE =
  "button, a[href], summary, select, input:is([type=button], [type=submit], [type=checkbox], [type=radio], " +
  "[type=range], [type=image]), [role=button], [role=link], [role=tab], [role=option], [role=checkbox], " +
  "[role=radio], [role=switch], [role^=menuitem], [role=treeitem], [role=combobox]:not(input)";
const UNUSABLE = ":disabled, [aria-disabled=true], [inert], [inert] *, textarea, input";
const EXCLUSIVE = "[type=radio], [role=radio], [role=tab]";
const CLICK_EVENTS = new Set(["click", "mousedown", "mouseup", "pointerdown", "pointerup"]);

/** Up to this many look-alikes side by side, as in a toolbar, each count as a kind of their own. */
const MAX_TOOLBAR = 8;

export class Controls {
  readonly #tree: Tree;
  readonly #listening = new WeakSet<EventTarget>();
  readonly #roots = new WeakSet<EventTarget>();

  constructor(tree: Tree) {
    this.#tree = tree;
    spy(tree.win.EventTarget.prototype, "addEventListener", ([type], target) => {
      if (CLICK_EVENTS.has(type as string)) this.#listening.add(target ?? tree.win);
      // Only a framework listens for so rare an event: at its root, where it listens for all of them.
      if (type === "dragexit") this.#roots.add(target ?? tree.win);
    });
  }

  /** The controls in sight, in document order. */
  inSight({ boxes }: Survey): Box[] {
    return boxes.filter((box) => box.visible && this.#isControl(box));
  }

  byKind(found: Survey): Map<string, Box[]> {
    const kinds = new Map<string, Box[]>();
    const counts = new Map<Box | undefined, Map<string, number>>();
    for (const box of this.inSight(found)) {
      const path = pathOf(box);
      const row = rowOf(box);
      const scope = row && (isRepeated(row, 3) || row.element.matches("li, tr")) ? row : undefined;
      const seen = counts.get(scope) ?? new Map<string, number>();
      const position = seen.get(path) ?? 0;
      counts.set(scope, seen.set(path, position + 1));
      const kind = `${path} ${position < MAX_TOOLBAR && !isRepeated(box, MAX_TOOLBAR + 1) ? position : 0}`;
      if (box.element.matches(EXCLUSIVE) && isChosen(box)) continue;
      kinds.get(kind)?.push(box) ?? kinds.set(kind, [box]);
    }
    return kinds;
  }

  /** The control that a click on an element works, if any. */
  around(element: unknown, { boxes }: Survey): Box | undefined {
    const box = boxes.find((box) => box.element === element);
    return closest(box, ({ element }) => element.matches(NATIVE)) ?? closest(box, (other) => this.#isControl(other));
  }

  #isControl(box: Box): boolean {
    const { element, style, parent } = box;
    if (isPage(box) || style.pointerEvents === "none") return false;
    if (element.matches(NATIVE)) return !element.matches(":disabled, [aria-disabled=true], [inert], [inert] *");
    if (element.matches(UNUSABLE) || closest(parent, (other) => other.element.matches(NATIVE))) return false;
    if (element.localName === "label") return standsInForTick(box);
    if (style.cursor === "pointer" && parent?.style.cursor !== "pointer") return true;
    // A listener on a whole list or app is there for what is inside it.
    if (this.#listens(element)) return !this.#roots.has(element) && !hasRows(box);
    const isItem = element.matches("li, tbody > tr") || Object.keys((element as HTMLElement).dataset ?? {}).length > 0;
    return isItem && isRepeated(box) && this.#isDelegated(box);
  }

  #listens(target: EventTarget): boolean {
    const { onclick, onmousedown, onpointerdown } = target as Partial<HTMLElement>;
    return this.#listening.has(target) || Boolean(onclick ?? onmousedown ?? onpointerdown);
  }

  #isDelegated(box: Box): boolean {
    const { win } = this.#tree;
    const outer = [win, win.document, box.element.getRootNode()];
    return outer.some((target) => this.#listens(target)) || !!closest(box, ({ element }) => this.#listens(element));
  }

  /** Scrolls a control into view, and returns a point at which a click would reach it and nothing inside it. */
  pointOn(box: Box, found: Survey): { x: number; y: number } | undefined {
    box.element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const [rect] = box.element.getClientRects();
    if (!rect) return undefined;
    for (const [across, down] of [
      [0.5, 0.5],
      [0.1, 0.5],
      [0.9, 0.5],
      [0.5, 0.1],
      [0.02, 0.9],
    ] as const) {
      const point = { x: rect.left + rect.width * across, y: rect.top + rect.height * down };
      const [top] = this.#tree.stackAt(point.x, point.y);
      if (top && top === (box.element as Partial<HTMLLabelElement>).control) return point;
      const hit = found.boxes.find(({ element }) => element === top);
      const inner = closest(hit, (other) => other === box || other.element.matches(`${NATIVE}, label`));
      if (contains(box, hit) && inner === box) return point;
    }
    return undefined;
  }
}

export function describe(box: Box): Control {
  const row = rowOf(box);
  return { element: nameOf(box.element), label: brief(labelOf(box) || (row ? labelOf(row) : "")) };
}

function pathOf(box: Box | undefined): string {
  return box && !isPage(box) ? `${pathOf(box.parent)}/${shapeOf(box)}` : "";
}

function hasRows(box: Box): boolean {
  return box.children.some((child) => (child.element.matches("li, tr") && isRepeated(child)) || hasRows(child));
}

/** Whether a label is all that can be seen of a checkbox or a radio button. */
function standsInForTick({ element }: Box): boolean {
  const { control } = element as HTMLLabelElement;
  if (!control?.matches("[type=checkbox]:enabled, [type=radio]:enabled:not(:checked)")) return false;
  return !control.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || control.clientWidth <= 1;
}
