import { Tabs } from "radix-ui";
import { createElement as h } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

export default (root) => {
  const list = h(Tabs.List, null, h(Tabs.Trigger, { value: "a" }, "Tab"));
  flushSync(() =>
    createRoot(root).render(h(Tabs.Root, { value: "a" }, list, h(Tabs.Content, { value: "a" }, "Panel"))),
  );
  return root.querySelector("[role=tabpanel]").textContent;
};
