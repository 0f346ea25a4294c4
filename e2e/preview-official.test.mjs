// Other people's apps: the official examples, as npm has them. `map` is left out, since it needs the network,
// and so are the basic ones that differ from these only in their framework.
import assert from "node:assert/strict";
import test from "node:test";
import { eventually, open } from "./preview/driver.mjs";
import { officialServer } from "./support.mjs";

const TIME = /^\d{4}-\d\d-\d\dT/;
const hasTime = (view) => view.getByText(TIME).waitFor();
const hasCanvas = (view) => view.locator("canvas").first().waitFor();

/** Each example's UI tool, and what shows only once it has the result. */
const EXAMPLES = {
  "basic-vue": ["get-time", hasTime],
  "budget-allocator": ["get-budget-data", (view) => view.getByText("Marketing").first().waitFor()],
  "cohort-heatmap": ["get-cohort-data", (view) => view.getByText("M1", { exact: true }).waitFor()],
  "scenario-modeler": [
    "get-scenario-data",
    (view) => view.getByRole("option", { name: /Bootstrapped/ }).waitFor({ state: "attached" }),
  ],
  shadertoy: ["render-shadertoy", hasCanvas],
  "system-monitor": ["get-system-info", (view) => view.getByText(process.arch).first().waitFor()],
  threejs: ["show_threejs_scene", hasCanvas, "--host", "claude"],
};

const preview = (t, name, tool, ...flags) => open(t, ["--call", tool, ...flags, "--", ...officialServer(name)]);
const gotResult = (sent) => sent.some(({ method }) => method === "ui/notifications/tool-result");

for (const [name, [tool, showsResult, ...flags]] of Object.entries(EXAMPLES)) {
  test(`${name} shakes hands and renders its result`, async (t) => {
    const { view, sent } = await preview(t, name, tool, ...flags);
    await eventually(() => gotResult(sent), true);
    await showsResult(view);
    assert.equal(await view.getByText(/^error|Content Security Policy/i).count(), 0);
  });
}

test("basic-react shows on page load, and its button gets a new time", async (t) => {
  const { view } = await preview(t, "basic-react", "get-time");
  const first = await view.getByText(TIME).innerText();
  await view.getByRole("button", { name: "Get Server Time" }).click();
  await eventually(async () => (await view.getByText(TIME).innerText()) > first, true);
});

test("threejs under the spec's policy is told why it cannot run", async (t) => {
  const { problems } = await preview(t, "threejs", "show_threejs_scene");
  const finding = problems.getByRole("listitem").filter({ hasText: /^error\s*blocked-feature/ });
  assert.match(await finding.innerText(), /eval/);
});
