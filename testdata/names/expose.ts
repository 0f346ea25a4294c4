import { accessibleName, roleOf } from "../../internal/host/sandbox/web/probe/names.ts";
import { Tree } from "../../internal/host/sandbox/web/probe/tree.ts";

const tree = new Tree(window, () => {});

Object.assign(window, {
  describe: (element: Element) => ({ role: roleOf(element), name: accessibleName(element, tree) }),
});
