// Finds the repeated parts of a view, and which of them the user has chosen.

import { type Box, closest, isPage, memoized, type Survey } from "./survey.ts";
import { textOf } from "./text.ts";
import { brief } from "./tree.ts";

const ROW = "li, tr, article, [role=row], [role=listitem], [role=option], [role=treeitem]";
const CHOSEN =
  "input:checked, [aria-selected=true], [aria-checked=true], [aria-pressed=true], [data-selected]:not([data-selected=false]), " +
  "[aria-current]:not([aria-current=false]), [data-state=checked], [data-state=on], [data-state=selected]";
const CHOSEN_CLASS = /(^|[-_])(selected|active|checked|chosen|picked|current|highlighted|starred|on)($|[-_])/i;
const CHOSEN_LABEL =
  /^[★♥❤☑✓✔]|^(saved|selected|added|shortlisted|picked|pinned|starred|deselect|unselect|unsave|unpin)\b/i;
const MAX_ROW_TEXT = 400;
const MAX_CHOSEN = 200;

/** What an element has in common with others of its kind, whatever their data and state. */
export function shapeOf({ element }: Box): string {
  const name = [...element.classList].find((name) => !CHOSEN_CLASS.test(name)) ?? "";
  return `${element.localName}.${name.replace(/\d+/g, "")}${element.getAttribute("type") ?? ""}`;
}

const signatureOf = memoized((box) => `${shapeOf(box)}>${box.children[0]?.element.localName}`);
const childrenBySignature = memoized(({ children }) => Map.groupBy(children, signatureOf));

/** Whether a box is one of at least `least` alike under its parent. */
export function isRepeated(box: Box, least = 2): boolean {
  const alike = box.parent && childrenBySignature(box.parent).get(signatureOf(box));
  return (alike?.length ?? 0) >= least;
}

/** The list item, table row or card that a box is in. */
export function rowOf(box: Box | undefined): Box | undefined {
  const isCard = (other: Box) => other.children.length > 1 && other.element.localName !== "label" && isRepeated(other);
  return (
    closest(box, ({ element }) => element.matches(ROW)) ?? closest(box, (other) => !isPage(other) && isCard(other))
  );
}

export function isChosen(box: Box): boolean {
  const { element } = box;
  if (element.matches(CHOSEN) || (element.localName === "button" && CHOSEN_LABEL.test(textOf(box)))) return true;
  // On something that expands, such a class only says that it is open.
  if (element.hasAttribute("aria-expanded")) return false;
  return [...element.classList].some((name) => CHOSEN_CLASS.test(name)) && (isRepeated(box) || !!rowOf(box));
}

/** What a control is called, as a user would read it or hear it. */
export function labelOf(box: Box): string {
  const { element } = box;
  const { labels, value, type } = element as Partial<HTMLInputElement>;
  const beside = [...(labels?.[0]?.childNodes ?? [])].filter((node) => !node.contains(element));
  const label = beside
    .map((node) => node.textContent)
    .join(" ")
    .trim();
  const text = element.localName === "select" ? label : textOf(box) || label;
  const caption = type === "button" || type === "submit" ? value : undefined;
  return text || element.getAttribute("aria-label") || element.getAttribute("title") || caption || "";
}

/**
 * Returns a test for a choice that only its look tells of, as with utility classes: the control that is about to be
 * clicked, or its row, is then restyled and says the same as before.
 */
export function watchForChoice(control: Box): (box: Box) => boolean {
  const state = (box: Box) => {
    const { backgroundColor, borderColor, boxShadow, color, fill } = box.style;
    const markup = ["class", "style", "fill"].map((name) => box.element.getAttribute(name)).join();
    return { markup, paint: [backgroundColor, borderColor, boxShadow, color, fill].join(), text: textOf(box) };
  };
  const row = rowOf(control);
  const watched = row ? [control, row] : isRepeated(control) ? [control] : [];
  const before = new Map(watched.map((box) => [box.element, state(box)]));
  return (box) => {
    const was = before.get(box.element);
    if (!was || box.element.matches(":disabled, [aria-expanded]")) return false;
    const now = state(box);
    return now.markup !== was.markup && now.paint !== was.paint && now.text === was.text;
  };
}

/** The text of each row or option that is ticked, chosen or set to a value. */
export function selectionOf({ boxes }: Survey, looksChosen: (box: Box) => boolean): string[] {
  const selected: string[] = [];
  for (const box of boxes) {
    if (selected.length >= MAX_CHOSEN) break;
    const setting = box.element.matches("select, input[type=range]");
    // A styled checkbox is often invisible itself, and shows its state on its label.
    const hiddenTick = (box.element as Partial<HTMLLabelElement>).control?.matches("input:checked");
    if (!setting && !hiddenTick && !isChosen(box) && !looksChosen(box)) continue;
    const row = rowOf(box);
    const context = row && textOf(row).length <= MAX_ROW_TEXT ? textOf(row) : "";
    const value = box.element.matches("input[type=range]") ? (box.element as HTMLInputElement).value : textOf(box);
    selected.push(brief(`${setting ? value : ""} ${labelOf(box)} ${context}`, MAX_ROW_TEXT));
  }
  return selected;
}
