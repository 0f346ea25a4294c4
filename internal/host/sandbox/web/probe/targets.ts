// Names a control as an action's target, and finds it again by that name.

import type { Target } from "../types.gen.ts";
import { labelOf } from "./rows.ts";
import type { Box } from "./survey.ts";
import { brief } from "./tree.ts";

/** The shortest target that picks a control out of all those in sight. */
export function targetOf(box: Box, controls: Box[]): Target {
  const name = brief(labelOf(box));
  const target = name ? { name } : { css: CSS.escape(box.element.localName) };
  const matches = matching(target, controls);
  return matches.length > 1 ? { ...target, nth: matches.indexOf(box) + 1 } : target;
}

/** The one control that a target names, if there is just one. */
export function find(target: Target, controls: Box[]): Box | undefined {
  const matches = matching(target, controls);
  return target.nth || matches.length === 1 ? matches[(target.nth ?? 1) - 1] : undefined;
}

function matching({ name, css }: Target, controls: Box[]): Box[] {
  return controls.filter((box) => (!css || box.element.matches(css)) && (!name || brief(labelOf(box)) === name));
}
