// From `mcpapp init` to `mcpapp preview`: what the user does in each template's view shows up under "Model sees".
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "./preview/driver.mjs";
import { createProject } from "./templates.support.mjs";

async function preview(t, template) {
  const cwd = await createProject(t, { template, server: "go", ui: "vanilla" });
  return { ...(await open(t, [], { cwd })), cwd };
}

test("the starter opens on its data, a selection reaches the model, and an edit the screen", async (t) => {
  const { view, model, problems, cwd } = await preview(t, "starter");
  await view.getByRole("radio", { name: "Millrace Path 4.8 km" }).check();
  await model.getByText("The user selected Millrace Path").waitFor();
  await problems.getByText("No problems found").waitFor();

  const page = join(cwd, "ui/index.html");
  writeFileSync(page, readFileSync(page, "utf8").replace("</body>", "<p>Mind the stiles</p></body>"));
  await view.getByText("Mind the stiles").waitFor();
  await view.getByText("Millrace Path").waitFor();
});

test("a job is in the model's context while it is open", async (t) => {
  const { view, model } = await preview(t, "jobs");
  const context = model.getByText(/details of Barista at Quillbean Coffee.*Pull espresso/);
  await view.getByRole("button", { name: "View details" }).first().click();
  await context.waitFor();
  await view.getByRole("button", { name: "Close" }).click();
  await context.waitFor({ state: "detached" });
});

test("a booking reaches the model, and is the user's in the next result", async (t) => {
  const { view, model, press } = await preview(t, "rooms");
  await view.getByRole("radio", { name: "Birch" }).check();
  await view.getByRole("button", { name: "Monday 08:00" }).click();
  await model.getByText("The user booked Birch (ID birch) for Monday 08:00–09:00.").waitFor();

  await press("Call");
  await model.getByText("Booked by the user: Monday 08:00–09:00").first().waitFor();
  await view.getByRole("radio", { name: "Birch" }).check();
  await view.getByRole("button", { name: "Monday 08:00–09:00, yours" }).waitFor();
});
