// Names an element as a screen reader would, following WAI-ARIA's name computation and HTML-AAM.

import { generatedBy, PSEUDOS } from "./generated.ts";
import { roleOf } from "./roles.ts";
import { isSecret } from "./secret.ts";
import type { Root, Tree } from "./tree.ts";

export { roleOf };

const NAMED_BY_CONTENT =
  /^(button|cell|checkbox|columnheader|gridcell|heading|link|menuitem\w*|option|radio|row|rowheader|switch|tab|term|tooltip|treeitem)$/;

/** What these hold is no part of the name of an element around them, as a submenu is not of its item's. */
const SELF_CONTAINED =
  /^(alert\w*|application|article|banner|complementary|contentinfo|dialog|document|feed|figure|form|grid|group|img|listbox|log|main|menu|menubar|navigation|radiogroup|search|separator|status|tablist|tabpanel|timer|toolbar|tree|treegrid)$/;

/** The child that names each of these. */
const CAPTIONS = new Map([
  ["fieldset", "legend"],
  ["table", "caption"],
]);

const DEFAULT_CAPTIONS = new Map([
  ["submit", "Submit"],
  ["reset", "Reset"],
]);

/** The accessible name of an element, on one line, or "" if it has none. */
export function accessibleName(element: Element, tree: Tree): string {
  return new Naming(element, tree).of(element, {}).replace(/\s+/g, " ").trim();
}

/** How the computation came to an element. */
interface Route {
  /** Through `aria-labelledby`, which is followed only once. */
  referred?: boolean;
  /** Through a reference to something hidden, all of which then counts. */
  hidden?: boolean;
}

class Naming {
  readonly #visited = new Set<Element>();

  constructor(
    readonly subject: Element,
    readonly tree: Tree,
  ) {}

  of(element: Element, route: Route): string {
    this.#visited.add(element);
    const isPart = element !== this.subject || route.referred;
    const referred = route.referred ? "" : this.#referredTo(element);
    if (referred.trim()) return referred;
    const value = element === this.subject ? undefined : embeddedValue(element);
    if (value) return value;
    const stated = element.getAttribute("aria-label")?.trim() || this.#native(element, route);
    if (stated.trim()) return isPart ? ` ${stated} ` : stated;
    const role = roleOf(element);
    const hasContent = isPart ? route.referred || !SELF_CONTAINED.test(role) : NAMED_BY_CONTENT.test(role);
    const content = hasContent && value === undefined ? this.#content(element, route) : "";
    if (content.trim()) return content;
    const hints = ["title", "placeholder", "aria-placeholder"].map((name) => element.getAttribute(name)?.trim());
    return hints.find(Boolean) ?? content;
  }

  #referredTo(element: Element): string {
    const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
    const root = element.getRootNode() as Root;
    return ids
      .flatMap((id) => root.getElementById(id) ?? [])
      .map((label) => this.of(label, { referred: true, hidden: isHidden(label) }))
      .join(" ");
  }

  /** The name that HTML or SVG gives an element by its own means. */
  #native(element: Element, route: Route): string {
    const labels = [...((element as Partial<HTMLInputElement>).labels ?? [])]
      .filter((label) => !this.#visited.has(label))
      .map((label) => this.of(label, { ...route, hidden: isHidden(label) }))
      .join(" ");
    if (labels.trim()) return labels;
    if (element.matches("img, area, input[type=image]")) return element.getAttribute("alt") ?? "";
    if (element.matches("option, optgroup")) return element.getAttribute("label") ?? "";
    if (element.matches("input:is([type=button], [type=submit], [type=reset])")) {
      return element.getAttribute("value") ?? DEFAULT_CAPTIONS.get((element as HTMLInputElement).type) ?? "";
    }
    if (element instanceof this.tree.win.SVGElement) return element.querySelector(":scope > title")?.textContent ?? "";
    const tag = CAPTIONS.get(element.localName);
    const caption = tag && element.querySelector(`:scope > ${tag}`);
    return caption ? this.#content(caption, route) : "";
  }

  #content(element: Element, route: Route): string {
    const { win } = this.tree;
    const children = [...this.tree.childrenOf(element)].map((child) => {
      if (child instanceof win.Text) return child.data;
      if (!(child instanceof win.Element) || this.#visited.has(child)) return "";
      if (child.matches("style, script, title, desc") || (!route.hidden && isHidden(child))) return "";
      return child.localName === "br" ? " " : spaced(this.of(child, route), win.getComputedStyle(child));
    });
    const [before, after] = PSEUDOS.map((pseudo) => {
      const generated = generatedBy(element, pseudo);
      return generated ? spaced(generated.alternative ?? generated.text, generated.style) : "";
    });
    return [before, ...children, after].join("");
  }
}

/** What a control adds to the name of something that it is a part of, or undefined if it is no such control. */
function embeddedValue(element: Element): string | undefined {
  if (isSecret(element)) return "";
  if (element.localName === "select") {
    return [...(element as HTMLSelectElement).selectedOptions].map(({ label }) => label).join(" ");
  }
  const role = roleOf(element);
  const { value } = element as Partial<HTMLInputElement>;
  if (/^(textbox|searchbox|combobox)$/.test(role)) return value ?? element.textContent;
  if (!/^(slider|spinbutton|progressbar|meter)$/.test(role)) return undefined;
  return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? `${value ?? ""}`;
}

function isHidden(element: Element): boolean {
  if (element.getAttribute("aria-hidden") === "true") return true;
  const { display, visibility } = getComputedStyle(element);
  return display === "none" || visibility !== "visible";
}

/** Sets text apart from its neighbours, unless it flows with them. */
function spaced(text: string, { display }: CSSStyleDeclaration): string {
  return display === "inline" || display === "contents" ? text : ` ${text} `;
}
