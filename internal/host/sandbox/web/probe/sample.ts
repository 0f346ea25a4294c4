// Chooses what is read of a large page, so that a list of thousands costs about what one of dozens does.

import type { Tree } from "./tree.ts";

/** A page of up to this many elements is read whole. */
const LARGE = 2000;

/** How many elements are read of any page. */
const MAX_READ = 20_000;

/** How many of a run of alike siblings are read at each end: at first, and once a large page's worth has been. */
const AMPLE = { first: 40, last: 10 };
const SPARING = { first: 8, last: 2 };

export class Sample {
  /** The elements that were passed over, each with all that is in it. */
  readonly unread: Element[] = [];
  readonly #tree: Tree;
  readonly #isWhole: boolean;
  #read = 0;

  constructor(tree: Tree, whole: boolean) {
    this.#tree = tree;
    this.#isWhole = whole || tree.size <= LARGE;
  }

  /** Yields the children of an element that are to be read. */
  *childrenOf(parent: Element): Iterable<Node> {
    const children = [...this.#tree.childrenOf(parent)];
    const places = this.#isWhole || children.length <= SPARING.first ? undefined : placesOf(children);
    let isPassing = false;
    for (const child of children) {
      if (isElement(child)) {
        const place = places?.get(child);
        if (places && !place) continue;
        isPassing = this.#read >= MAX_READ || (!!place && this.#isAmid(place) && !this.#tree.wasUsed(child));
        if (isPassing) this.unread.push(child);
        else this.#read++;
      }
      if (!isPassing) yield child;
    }
  }

  #isAmid({ index, run }: Place): boolean {
    const { first, last } = this.#read < LARGE ? AMPLE : SPARING;
    return index >= first && index < run.length - last;
  }
}

/** Where an element stands among its siblings of the same tag. */
interface Place {
  index: number;
  run: Element[];
}

/** Only what is rendered has a place, or a filter that hides most rows would leave none to read. */
function placesOf(siblings: Node[]): Map<Element, Place> {
  const rendered = siblings
    .filter(isElement)
    .filter((element) => element.checkVisibility() || getComputedStyle(element).display === "contents");
  const places = new Map<Element, Place>();
  for (const run of Map.groupBy(rendered, ({ localName }) => localName).values()) {
    for (const [index, element] of run.entries()) places.set(element, { index, run });
  }
  return places;
}

function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}
