// The view's document as it is rendered, with shadow trees opened and slots filled.

import { intercept } from "./spy.ts";
import type { View } from "./types.ts";

export type Root = Document | ShadowRoot;

export class Tree {
  readonly #shadows = new WeakMap<Element, ShadowRoot>();
  readonly #observer: MutationObserver;
  readonly #used = new WeakSet<EventTarget>();
  #roots: Root[] = [];

  constructor(
    readonly win: View,
    onChange: () => void,
  ) {
    this.#observer = new MutationObserver(onChange);
    this.#add(win.document);
    // A closed shadow root can be had only at this moment.
    intercept(win.Element.prototype, "attachShadow", (proceed, _, host) => {
      const root = proceed();
      this.#shadows.set(host, root);
      this.#add(root);
      return root;
    });
    const noteUse = (event: Event) => {
      for (const target of event.composedPath()) this.#used.add(target);
    };
    for (const type of ["pointerdown", "focusin"]) win.addEventListener(type, noteUse, true);
  }

  #add(root: Root): void {
    this.#roots.push(root);
    this.#observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  }

  get roots(): Root[] {
    return this.#roots.filter((root) => root.isConnected);
  }

  /** How many elements there are. */
  get size(): number {
    return this.roots.reduce((sum, root) => sum + root.querySelectorAll("*").length, 0);
  }

  /** Whether the user has pressed on an element, or put the focus in it. */
  wasUsed(element: Element): boolean {
    return this.#used.has(element);
  }

  animations(): Animation[] {
    return this.roots.flatMap((root) => root.getAnimations());
  }

  shadowOf(element: Element): ShadowRoot | null {
    return this.#shadows.get(element) ?? element.shadowRoot;
  }

  childrenOf(element: Element): Iterable<Node> {
    if (element instanceof this.win.HTMLSlotElement && element.assignedNodes().length > 0) {
      return element.assignedNodes();
    }
    if (element.matches("details:not([open])")) return element.querySelectorAll(":scope > summary");
    return (this.shadowOf(element) ?? element).childNodes;
  }

  /** The elements at a point, topmost first, looking into shadow trees. */
  stackAt(x: number, y: number, root: Root = this.win.document): Element[] {
    const own = root.elementsFromPoint(x, y).filter((element) => element.getRootNode() === root);
    return own.flatMap((element) => {
      const shadow = this.shadowOf(element);
      return shadow ? [...this.stackAt(x, y, shadow), element] : [element];
    });
  }

  /** Adds a style sheet to every root, without touching the document, and returns a way to remove it. */
  adopt(css: string): () => void {
    const sheet = new this.win.CSSStyleSheet();
    sheet.replaceSync(css);
    const roots = this.roots;
    for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    return () => {
      for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
    };
  }
}

/** Names an element as its author would look for it, such as `ul#jobs` or `p.reason`. */
export function nameOf(element: Element): string {
  const tag = element.localName;
  if (tag === "input") return `input[type=${(element as HTMLInputElement).type}]`;
  if (element.id) return `${tag}#${element.id}`;
  return [tag, ...[...element.classList].slice(0, 2)].join(".");
}

/** Returns text on one line, cut to a length. */
export function brief(text: string, length = 60): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
