// Names a control as an action's target, and finds it again by that name.

import type { Action, Control, Target } from "../types.gen.ts";
import { isField } from "./controls.ts";
import { formAround } from "./forms.ts";
import { accessibleName, roleOf } from "./names.ts";
import { labelOf, rowOf, shapeOf } from "./rows.ts";
import { type Box, closest, isPage, type Survey } from "./survey.ts";
import { textOf } from "./text.ts";
import { brief, nameOf, type Tree } from "./tree.ts";
import { titlesAround, within } from "./within.ts";

/** A target, or just its name. */
export type Spelled = NonNullable<Action["click"]>;

/** How much of a name is used, in characters. */
const MAX_NAME = 60;

/** The user moves among these with the arrow keys. */
const ROVING =
  "[role=tab], [role=option], [role=radio], [role^=menuitem], [role=treeitem], [role=gridcell], [role=row]";
const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";
const EDITABLE = "[contenteditable]:read-write";

/** The things on one screen that an action could be aimed at. */
export class Targets {
  readonly #boxes: Box[];
  readonly #tree: Tree;
  readonly #names = new Map<Box, string>();

  constructor(boxes: Box[], tree: Tree) {
    this.#boxes = boxes;
    this.#tree = tree;
  }

  /** The targets among some boxes, in the order of the page. */
  static among(found: Survey, boxes: Box[], tree: Tree): Targets {
    const wanted = new Set(boxes);
    return new Targets(
      found.boxes.filter((box) => wanted.has(box)),
      tree,
    );
  }

  /** The start of its accessible name, or else of its text. */
  nameOf(box: Box): string {
    return cut(this.#fullNameOf(box));
  }

  #fullNameOf(box: Box): string {
    const name = this.#names.get(box) ?? oneLine(accessibleName(box.element, this.#tree) || visibleText(box));
    this.#names.set(box, name);
    return name;
  }

  /** The shortest target that picks one of them out. */
  targetOf(box: Box): Spelled {
    const name = this.nameOf(box);
    const { id, localName } = box.element;
    const plain: Target = name ? { name } : { css: id ? `#${CSS.escape(id)}` : CSS.escape(localName) };
    if (this.matching(plain).length === 1) return name || plain;
    const role = roleOf(box.element);
    const fuller = [
      role && { ...plain, role },
      ...titlesAround(box).map((title) => title && { ...plain, within: cut(title) }),
    ];
    const unique = fuller.find((target) => target && isOnly(box, this.matching(target)));
    return unique || { ...plain, nth: this.matching(plain).indexOf(box) + 1 };
  }

  /** Those that a target could mean, but for its `nth`: the ones with all of its name, or else with a part. */
  matching(target: Spelled, { exactly = false } = {}): Box[] {
    const { role, name, within: near, css }: Target = typeof target === "string" ? { name: target } : target;
    const boxes = this.#boxes.filter(
      ({ element }) => (!css || element.matches(css)) && (!role || roleOf(element) === role),
    );
    const narrow = (some: Box[]) => (near ? within(near, some) : some);
    if (!name) return narrow(boxes);
    const wanted = oneLine(name);
    const tests = [
      (box: Box) => this.#fullNameOf(box) === wanted || this.nameOf(box) === wanted,
      (box: Box) => visibleText(box) === wanted,
      (box: Box) => !exactly && (this.#fullNameOf(box).includes(wanted) || visibleText(box).includes(wanted)),
    ];
    const named = tests.reduce<Box[]>((found, test) => (found.length > 0 ? found : narrow(boxes.filter(test))), []);
    // A row has the name of the one control that fills it, and a user means that control.
    const all = new Set(named);
    const outer = new Set(named.map((box) => closest(box.parent, (other) => all.has(other))));
    return named.filter((box) => !outer.has(box));
  }
}

export function describe(box: Box, controls: Box[], tree: Tree): Control {
  const { element } = box;
  const [row, role, name] = [rowOf(box), roleOf(element), accessibleName(element, tree)];
  const form = formAround(box, controls);
  return {
    element: nameOf(element),
    label: brief(name || labelOf(box) || (row && !isField(box) ? labelOf(row) : "")),
    unnamed: role !== "" && !name && !visibleText(box),
    pointerOnly: !isReachedByKeyboard(box),
    ...(form && { form: pathOf(form.box), draft: !form.senders.includes(box) }),
  };
}

/** A row that is clicked as a whole usually holds, or lies in, a proper control that does the same. */
function isReachedByKeyboard(box: Box): boolean {
  const isFocusable = ({ element }: Box): boolean =>
    element.matches(EDITABLE) ||
    roves(element) ||
    (element.matches(FOCUSABLE) && (element as HTMLElement).tabIndex >= 0);
  const holdsOne = (other: Box): boolean => isFocusable(other) || other.children.some(holdsOne);
  const { control } = box.element as Partial<HTMLLabelElement>;
  const row = (box.element.matches("td, th") && box.parent) || box;
  return control ? control.checkVisibility() : holdsOne(row) || !!closest(box, isFocusable);
}

/** Whether an element is of a set of which one at a time is in the order of Tab, and the arrow keys do the rest. */
function roves(element: Element): boolean {
  if (element.matches(ROVING)) return true;
  if (!element.matches('[tabindex="-1"]')) return false;
  return !!(element.getRootNode() as ParentNode).querySelector(`${CSS.escape(element.localName)}[tabindex="0"]`);
}

function visibleText(box: Box): string {
  return isField(box) ? "" : textOf(box);
}

function isOnly(box: Box, matches: Box[]): boolean {
  return matches.length === 1 && matches[0] === box;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Ends a long text after a whole word, if it has one near the limit. */
function cut(text: string): string {
  const letters = [...text.slice(0, 2 * MAX_NAME + 2)];
  if (letters.length <= MAX_NAME) return text;
  return letters
    .slice(0, MAX_NAME + 1)
    .join("")
    .replace(/ \S{0,15}$|.$/u, "");
}

/** Where a box is in the page, whatever the data and the state. */
export function pathOf(box: Box | undefined): string {
  return box && !isPage(box) ? `${pathOf(box.parent)}/${shapeOf(box)}` : "";
}
