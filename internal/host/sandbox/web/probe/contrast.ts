// Finds text that is hard to read against what is painted behind it. Where that cannot be worked out from styles,
// as over a photograph, it finds nothing.

import type { FaintText } from "../types.gen.ts";
import { type Color, colorReader, contrastRatio, fade, hex, over, TRANSPARENT } from "./color.ts";
import { type Box, closest, contains, type Piece, type Survey } from "./survey.ts";
import { brief, nameOf, type Tree } from "./tree.ts";

const MIN_RATIO = 3;

/** A hit test takes time in proportion to the page. After this many, text that is styled like earlier text gets none. */
const MAX_HIT_TESTS = 200;

/** How many combinations of gradient stops are tried. */
const MAX_SHADES = 64;

const EXEMPT = ":disabled, [aria-disabled=true], [aria-hidden=true], [inert], [aria-busy=true]";
const PICTURE = "img, canvas, video, iframe, object, image, use";
const SHAPE = "rect, circle, ellipse, path, polygon, polyline";
const COLOR = /(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/g;

/** The colours seen where there is a letter, and beside it. */
interface Shade {
  ink: Color;
  paper: Color;
}

export function faintText(found: Survey, tree: Tree, backdrop: string): FaintText[] {
  const painter = new Painter(found, tree, backdrop);
  const faint = new Map<string, FaintText>();
  const judged = new Set<string>();
  const restore = tree.adopt("* { pointer-events: auto !important }");
  try {
    for (const [i, piece] of found.pieces.filter(isMeantToBeRead).entries()) {
      const { element, style } = piece.box;
      const styling = `${element.localName} ${style.color} ${style.fill} ${style.backgroundColor}`;
      if (i >= MAX_HIT_TESTS && judged.has(styling)) continue;
      judged.add(styling);
      const shade = painter.clearestShade(piece);
      if (!shade || ratioOf(shade) >= MIN_RATIO) continue;
      const [color, background] = [hex(shade.ink), hex(shade.paper)];
      const first = { element: nameOf(piece.box.element), text: brief(piece.node.data), count: 0, color, background };
      const group = faint.get(color + background) ?? { ...first, ratio: ratioOf(shade) };
      group.count++;
      faint.set(color + background, group);
    }
  } finally {
    restore();
  }
  return [...faint.values()];
}

function ratioOf({ ink, paper }: Shade): number {
  return contrastRatio(ink, paper);
}

function isMeantToBeRead({ node, box, visible }: Piece): boolean {
  // Separators, stars and emoji are ornament, or have colours of their own.
  if (!visible || box.animated || !/[\p{L}\p{N}]/u.test(node.data)) return false;
  const { textShadow, webkitTextStrokeWidth, stroke } = box.style;
  if (textShadow !== "none" || webkitTextStrokeWidth !== "0px" || stroke !== "none") return false;
  return !closest(box, ({ element, style }) => {
    const isOff = element.matches(EXEMPT) || (element as Partial<HTMLLabelElement>).control?.matches(":disabled");
    return isOff || style.cursor === "not-allowed" || style.mixBlendMode !== "normal" || style.filter !== "none";
  });
}

class Painter {
  readonly #read = colorReader();
  readonly #tree: Tree;
  readonly #boxes: Map<Element, Box>;
  readonly #canvas: Color;

  constructor({ boxes }: Survey, tree: Tree, backdrop: string) {
    this.#tree = tree;
    this.#boxes = new Map(boxes.map((box) => [box.element, box]));
    this.#canvas = this.#read(opaqueCanvas(tree) ?? backdrop);
  }

  /** The most readable shade that some text can have, or undefined if it cannot be told. */
  clearestShade(piece: Piece): Shade | undefined {
    const ink = this.#inkOf(piece.box);
    const layers = ink[3] > 0 ? this.#layersUnder(piece) : undefined;
    if (!layers) return undefined;
    let shades: Shade[] = [{ ink, paper: TRANSPARENT }];
    for (const layer of layers) {
      const isAround = contains(layer, piece.box);
      const paints = this.#paintsOf(layer);
      if (!paints || paints.length * shades.length > MAX_SHADES) return undefined;
      // The opacity of a box around the text fades the text too. That of a box under it fades only that box.
      const opacity = Number(layer.style.opacity);
      const under = (top: Color, paint: Color) =>
        isAround ? fade(over(top, paint), opacity) : over(top, fade(paint, opacity));
      shades = shades.flatMap(({ ink, paper }) => paints.map((p) => ({ ink: under(ink, p), paper: under(paper, p) })));
    }
    return shades
      .map(({ ink, paper }) => ({ ink: over(ink, this.#canvas), paper: over(paper, this.#canvas) }))
      .reduce((best, shade) => (ratioOf(shade) > ratioOf(best) ? shade : best));
  }

  #inkOf({ element, style }: Box): Color {
    return element instanceof this.#tree.win.SVGElement
      ? (this.#fillOf(style) ?? TRANSPARENT)
      : this.#read(style.webkitTextFillColor);
  }

  #fillOf({ fill, fillOpacity }: CSSStyleDeclaration): Color | undefined {
    if (fill.startsWith("url")) return undefined;
    return fill === "none" ? TRANSPARENT : fade(this.#read(fill), Number(fillOpacity));
  }

  /** The boxes from some text's own down to the page, or undefined if the text is covered or out of reach. */
  #layersUnder({ box, node }: Piece): Box[] | undefined {
    const range = new Range();
    range.selectNodeContents(node);
    const line = [...range.getClientRects()].find(({ width }) => width > 1);
    if (!line) return undefined;
    const hits = this.#tree.stackAt(line.left + line.width / 2, line.top + line.height / 2);
    const stack = hits.flatMap((element) => this.#boxes.get(element) ?? []);
    const own = stack.findIndex((other) => contains(other, box));
    const covers = (other: Box) => this.#paintsOf(other)?.some((paint) => paint[3] > 0) ?? true;
    if (own < 0 || stack[own] !== closest(box, ({ style }) => style.display !== "contents")) return undefined;
    if (stack.slice(0, own).some(covers)) return undefined;
    // A hit test leaves out table rows, and the body where its background spreads over the whole page.
    const layers = stack.slice(own);
    for (let outer = box.parent, inner = box; outer; inner = outer, outer = outer.parent) {
      const paintsHere = outer.element.matches("html, body, tr, thead, tbody, tfoot") || outer.style.opacity !== "1";
      if (layers.includes(outer) || !paintsHere) continue;
      layers.splice(
        outer.element.matches("html, body") ? layers.length : layers.indexOf(inner) + 1 || layers.length,
        0,
        outer,
      );
    }
    return layers.sort((a, b) => Number(!a.parent) - Number(!b.parent));
  }

  /** The colours that a box may paint at a point, or undefined if it paints a picture. */
  #paintsOf({ element, style }: Box): Color[] | undefined {
    if (element.matches(PICTURE) || style.backgroundImage.includes("url(") || this.#hasUnderlay(element))
      return undefined;
    if (element.matches(SHAPE)) {
      const fill = this.#fillOf(style);
      return fill && Number.parseFloat(style.strokeWidth) <= 4 ? [fill] : undefined;
    }
    if (/\d{2,}px inset/.test(style.boxShadow)) return undefined;
    const color = this.#read(style.backgroundColor);
    return style.backgroundImage.match(COLOR)?.map((stop) => over(this.#read(stop), color)) ?? [color];
  }

  /** Whether a pseudo-element is laid out as a panel behind an element's content. */
  #hasUnderlay(element: Element): boolean {
    return ["::before", "::after"].some((pseudo) => {
      const style = this.#tree.win.getComputedStyle(element, pseudo);
      if (style.content === "none" || (style.position !== "absolute" && style.position !== "fixed")) return false;
      const paints = style.backgroundImage !== "none" || this.#read(style.backgroundColor)[3] > 0;
      return paints && Math.min(Number.parseFloat(style.width), Number.parseFloat(style.height)) > 12;
    });
  }
}

/** A browser lets the host show through a frame only if both have one colour scheme. Otherwise it paints this. */
function opaqueCanvas({ win }: Tree): string | undefined {
  const declared = win.getComputedStyle(win.document.documentElement).colorScheme;
  const meta = win.document.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content ?? "";
  const schemes = declared === "normal" ? meta : declared;
  const prefersDark = win.matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = schemes.includes("dark") && (prefersDark || !schemes.includes("light"));
  const hostIsDark = getComputedStyle(document.documentElement).colorScheme === "dark";
  if (isDark === hostIsDark) return undefined;
  return isDark ? "#121212" : "#ffffff";
}
