// A finding's steps name controls by role and accessible name, which the probe works out for itself.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser, mcpapp, mustRun, repo, tempDir } from "./support.mjs";

const CONTROL =
  /^(button|link|checkbox|radio|switch|slider|spinbutton|(text|search|combo|list)box|tab|option|menuitem\w*|treeitem)$/;

test("the probe names controls as the browser's accessibility tree does", async (t) => {
  const file = join(tempDir(t), "controls.html");
  await mustRun(mcpapp, ["bundle", join(repo, "testdata/names/controls.html"), "--output", file]);
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);
  const session = await page.context().newCDPSession(page);

  const { nodes } = await session.send("Accessibility.getFullAXTree");
  const controls = nodes.filter(({ ignored, role }) => !ignored && CONTROL.test(role.value));
  assert.ok(controls.length > 50, `only ${controls.length} controls`);
  const [browsers, probes] = [[], []];
  for (const { role, name, backendDOMNodeId } of controls) {
    const { object } = await session.send("DOM.resolveNode", { backendNodeId: backendDOMNodeId });
    const { result } = await session.send("Runtime.callFunctionOn", {
      objectId: object.objectId,
      functionDeclaration: "function () { return describe(this); }",
      returnByValue: true,
    });
    browsers.push({ role: role.value, name: name.value.replace(/\s+/g, " ").trim() });
    probes.push(result.value);
  }
  assert.deepEqual(probes, browsers);
});
