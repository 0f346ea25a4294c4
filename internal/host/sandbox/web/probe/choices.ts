// Sorts the controls of a screen into the things that a user could do, and spells each out as actions.

import type { Action, Choice } from "../types.gen.ts";
import { type Controls, isDisabled, isField } from "./controls.ts";
import { type Form, formsOf, isPlainButton, isTick, isTyped } from "./forms.ts";
import { isChosen, isRepeated, rowOf } from "./rows.ts";
import { type Box, closest, type Survey } from "./survey.ts";
import { pathOf, Targets } from "./targets.ts";
import { textOf } from "./text.ts";
import { nameOf, type Tree } from "./tree.ts";
import { valueFor } from "./values.ts";

const EXCLUSIVE = "[type=radio], [role=radio], [role=tab]";

/** Up to this many look-alikes side by side, as in a toolbar, each count as a kind of their own. */
const MAX_TOOLBAR = 8;

/** How many controls of one kind are tried, when the first ones are covered. */
const MAX_AIMS = 5;

const RANK = { form: 0, click: 1, hover: 2, field: 3 };

/** A choice, with the controls that could stand for it. */
interface Candidates {
  choice: Choice;
  boxes: Box[];
  form?: Form;
  hover?: boolean;
}

export class Choices {
  readonly #targets: Targets;
  readonly #inSight: Box[];
  readonly #found: Survey;
  readonly #controls: Controls;
  readonly #hoverable: Box[];
  readonly #isLabel: (text: string) => boolean;
  readonly #byKind = new Map<string, Candidates>();

  /** `isLabel` tells words that are written in the view's source from those that are data. */
  constructor(found: Survey, controls: Controls, tree: Tree, isLabel: (text: string) => boolean) {
    this.#found = found;
    this.#controls = controls;
    this.#isLabel = isLabel;
    this.#inSight = controls.inSight(found);
    this.#hoverable = controls.hoverable(found);
    this.#targets = Targets.among(found, [...this.#inSight, ...this.#hoverable], tree);
  }

  list(): Choice[] {
    return [...this.#sorted().values()].map(({ choice }) => choice);
  }

  actionsFor(kind: string, other: boolean): Action[] {
    const { boxes = [], form, hover } = this.#sorted().get(kind) ?? {};
    // Clicking what is already chosen often does nothing.
    const reachable = boxes
      .toSorted((a, b) => Number(isChosen(a)) - Number(isChosen(b)))
      .slice(0, MAX_AIMS)
      .filter((box) => (form || !isDisabled(box)) && this.#isUncovered(form?.inputs[0] ?? box));
    const box = (other && !form && reachable[1]) || reachable[0];
    if (!box) return [];
    const target = this.#targets.targetOf(box);
    if (hover) return [{ hover: target }];
    if (form) return [...this.#complete(form, other), isField(box) ? { press: "Enter" } : { click: target }];
    if (box.element.matches("[role=slider]:not(input)")) return [{ click: target }, { press: "ArrowRight" }];
    if (!isField(box)) return [{ click: target }];
    const isSent = isTyped(box) && box.element.localName === "input" && !box.element.matches("[type=color]");
    return [...this.#fill(box, other), ...(isSent ? [{ press: "Enter" }] : [])];
  }

  /** Looks without leaving anything scrolled. */
  #isUncovered(box: Box): boolean {
    const scrolled: [Element, number, number][] = [];
    for (let around = box.parent; around; around = around.parent) {
      scrolled.push([around.element, around.element.scrollLeft, around.element.scrollTop]);
    }
    const point = this.#controls.pointOn(box, this.#found);
    for (const [element, left, top] of scrolled) element.scrollTo({ left, top, behavior: "instant" });
    return point !== undefined;
  }

  #sorted(): Map<string, Candidates> {
    if (this.#byKind.size > 0) return this.#byKind;
    const forms = formsOf(this.#inSight).filter(({ inputs }) => !inputs.every(isDisabled));
    const kinds = this.#kindsOf(this.#inSight);
    for (const form of forms) {
      const fields = form.inputs.filter(isField);
      const signature = [...new Set(fields.map((field) => kinds.get(field)))].join();
      // With no button, Enter sends it.
      for (const sender of form.senders.length > 0 ? form.senders : fields.filter(isTyped).slice(-1)) {
        this.#add(
          `form ${kinds.get(sender)} ${signature}`,
          sender,
          { rank: RANK.form, disabled: false, form: true },
          { form },
        );
      }
    }
    // A control is pointed at before it is clicked, since the click would bring up its tooltip too.
    for (const [box, kind] of this.#kindsOf(this.#hoverable)) {
      this.#add(`hover ${kind}`, box, { rank: kinds.has(box) ? RANK.click : RANK.hover }, { hover: true });
    }
    // The typed fields of a form are filled together, but one alone may act as it is typed in.
    const together = forms.map(({ inputs }) => inputs.filter(isTyped)).filter((fields) => fields.length > 1);
    for (const [box, kind] of kinds) {
      if (together.flat().includes(box) || (box.element.matches(EXCLUSIVE) && isChosen(box))) continue;
      const advances = isPlainButton(box) && !rowAround(box);
      this.#add(kind, box, { rank: isField(box) ? RANK.field : RANK.click, disabled: isDisabled(box), advances });
    }
    return this.#byKind;
  }

  #add(
    kind: string,
    box: Box,
    about: Omit<Choice, "kind" | "name">,
    how: Pick<Candidates, "form" | "hover"> = {},
  ): void {
    const known = this.#byKind.get(kind);
    if (known) {
      known.boxes.push(box);
      known.choice.disabled &&= about.disabled;
      return;
    }
    const name = this.#targets.nameOf(box);
    const choice = { kind, name: name ? JSON.stringify(name) : nameOf(box.element), ...about };
    this.#byKind.set(kind, { choice, boxes: [box], ...how });
  }

  /** Two controls are of one kind only if they repeat one row. A row's own labels, such as "Retry", tell them apart. */
  #kindsOf(boxes: Box[]): Map<Box, string> {
    const kinds = new Map<Box, string>();
    const counts = new Map<Box | undefined, Map<string, number>>();
    const labels = new Map<string, Set<string>>();
    for (const box of boxes) {
      const path = pathOf(box);
      const name = this.#targets.nameOf(box).replace(/\p{N}+/gu, "");
      const seen = labels.get(path) ?? new Set();
      // So many different names in one place are data, even if the source happens to have them.
      const isLabel = seen.has(name) || (seen.size < MAX_TOOLBAR && this.#isLabel(name));
      if (isLabel) labels.set(path, seen.add(name));
      const slot = `${path} ${isLabel ? name : ""}`;
      const row = rowAround(box);
      const inRow = counts.get(row) ?? new Map<string, number>();
      const position = inRow.get(slot) ?? 0;
      counts.set(row, inRow.set(slot, position + 1));
      kinds.set(box, `${slot} ${position < MAX_TOOLBAR && !isRepeated(box, MAX_TOOLBAR + 1) ? position : 0}`);
    }
    return kinds;
  }

  /** Gives each field of a form that lacks one a value, and at least one field a new value. */
  #complete({ inputs }: Form, other: boolean): Action[] {
    const usable = inputs.filter((box) => !isDisabled(box));
    const tickOf = ({ element }: Box) => ((element as HTMLLabelElement).control ?? element) as HTMLInputElement;
    const ticks = usable.filter(isTick);
    const lacks = (box: Box) => {
      if (!isTick(box)) return !((box.element as Partial<HTMLInputElement>).value ?? textOf(box));
      const { type, name, checked, required } = tickOf(box);
      const set = ticks.filter((tick) => tickOf(tick).type === type && tickOf(tick).name === name);
      if (type === "radio") return set[0] === box && !set.some((tick) => tickOf(tick).checked);
      return !checked && (required || set[0] === box);
    };
    const changed = usable.find(isTyped) ?? usable.find(isField);
    const needed = usable.some((box) => isField(box) && lacks(box)) ? undefined : changed;
    return usable
      .filter((box) => box === needed || lacks(box))
      .flatMap((box) => (isTick(box) ? [{ click: this.#targets.targetOf(box) }] : this.#fill(box, other)));
  }

  #fill(box: Box, other: boolean): Action[] {
    const target = this.#targets.targetOf(box);
    if (box.element.localName === "select") {
      const { options } = box.element as HTMLSelectElement;
      const fresh = [...options].filter(({ selected, disabled, value }) => !selected && !disabled && value);
      const option = (other && fresh[1]) || fresh[0];
      return option ? [{ select: target, option: option.label }] : [];
    }
    const value = valueFor(box.element, this.#words(), other);
    return value === undefined ? [] : [{ fill: target, with: value }];
  }

  /** The first word of each of the first few rows, which a search of them would find. */
  #words(): string[] {
    const words = new Map<Box | undefined, string>();
    for (const { node, box, visible } of this.#found.pieces) {
      if (words.size === 3) break;
      const row = visible && !closest(box, ({ element }) => element.matches("thead, nav, label")) && rowOf(box);
      const word = node.data.match(/\p{L}{3,12}|\p{Ideographic}{2}/u)?.[0];
      if (row && word && !words.has(row) && ![...words.values()].includes(word)) words.set(row, word);
    }
    return [...words.values()];
  }
}

/** The row that a control is in, unless that is only a wrapper in a short bar of controls, as a pager's items are. */
function rowAround(box: Box): Box | undefined {
  const row = rowOf(box);
  if (!row || !(isRepeated(row, 3) || row.element.matches("li, tr"))) return undefined;
  const isWrapper = row !== box && textOf(row) === textOf(box) && !isRepeated(row, MAX_TOOLBAR + 1);
  return isWrapper ? undefined : row;
}
