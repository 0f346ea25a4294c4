// Describes what a user sees of a view.

import type { Screen } from "../types.gen.ts";
import type { Canvases } from "./canvas.ts";
import { type Generated, generatedIn } from "./generated.ts";
import { heightsOf } from "./height.ts";
import { type Box, isPage, type Survey, within } from "./survey.ts";
import { linesOf } from "./text.ts";
import { nameOf, type Tree } from "./tree.ts";

const PICTURE = "img, video, audio, svg, iframe, object, embed, input, select, textarea, meter, progress[value]";
const BUSY = "[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])";
const BUSY_CLASS = /spin|skeleton|load(ing|er)|shimmer|animate-pulse/i;

/** How many unread elements stand for them all, in telling whether the same ones are still unread. */
const MAX_SPOT_CHECKS = 8;

export function screenOf(found: Survey, tree: Tree, canvases: Canvases): Omit<Screen, "selected"> {
  const { win } = tree;
  const visible = found.boxes.filter((box) => box.visible);
  const lines = linesOf(found, canvases);
  const spinner = visible.find(isSpinner);
  const pictures = visible.filter((box) => !isInSpinner(box));
  return {
    lines,
    pictureArea: Math.ceil(pictures.reduce((sum, box) => sum + pictureArea(box, canvases), 0)),
    ...(spinner && { spinner: nameOf(spinner.element) }),
    look: digest([...lines, ...visible.map(lookOf), ...found.boxes.flatMap(generatedIn).map(generatedLook)].join("\n")),
    width: win.innerWidth,
    height: win.innerHeight,
    unread: unreadOf(found, tree),
    ...heightsOf(found, win),
  };
}

function isSpinner({ element, hasText, animated }: Box): boolean {
  if (element.matches(BUSY)) return true;
  const isNamedSo = BUSY_CLASS.test(`${element.getAttribute("class")} ${element.id}`);
  return !hasText && isNamedSo && (animated || /skeleton|spinner/i.test(element.getAttribute("class") ?? ""));
}

const isInSpinner = within(isSpinner);

function pictureArea(box: Box, canvases: Canvases): number {
  const { element, rect, style } = box;
  const area = rect.width * rect.height;
  // A canvas or a drawing that is still empty is something, but not much.
  if (element.localName === "canvas") return canvases.read(element) ? area : 1;
  if (element.localName === "svg") return element.childElementCount > 0 ? area : 1;
  if (element.matches(PICTURE) || style.backgroundImage.includes("url(")) return area;
  const isPainted = style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
  return isPainted && !box.hasText && box.children.length === 0 && !isPage(box) ? area : 0;
}

function lookOf({ element, rect, style, animated }: Box): string {
  const { color, backgroundColor, borderColor, opacity, filter, cursor, fill } = style;
  const state = [element.matches(":disabled"), element.matches(":checked"), (element as HTMLInputElement).value];
  return [
    rect.width,
    rect.height,
    color,
    backgroundColor,
    borderColor,
    opacity,
    filter,
    cursor,
    fill,
    animated,
    state,
  ].join();
}

function generatedLook({ style }: Generated): string {
  const { content, width, height, color, backgroundColor, backgroundImage, borderColor, opacity, transform } = style;
  return [content, width, height, color, backgroundColor, backgroundImage, borderColor, opacity, transform].join();
}

function unreadOf({ unread }: Survey, tree: Tree): string | undefined {
  if (unread.length === 0) return undefined;
  const textIn = (node: Node): string =>
    node instanceof tree.win.Element ? [...tree.childrenOf(node)].map(textIn).join("") : (node.nodeValue ?? "");
  const stride = Math.ceil(unread.length / MAX_SPOT_CHECKS);
  const spots = unread.filter((_, i) => i % stride === 0).map(textIn);
  return digest([unread.length, ...spots].join("\n"));
}

/** FNV-1a. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16);
}
