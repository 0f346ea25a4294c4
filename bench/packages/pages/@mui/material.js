import { Button } from "@mui/material";
import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

export default (root) => {
  flushSync(() => createRoot(root).render(createElement(Button, { variant: "contained" }, "Go")));
  return [root.textContent, getComputedStyle(root.firstChild).backgroundColor];
};
