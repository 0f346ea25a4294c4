// The controls above the stage.

import { type Child, h, icon, labelFor, newId } from "../dom.ts";
import type { PageState } from "../page-state.ts";
import { DEFAULT_WIDTH, MAX_WIDTH, MIN_WIDTH, type Settings, type SettingsStore } from "../settings.ts";
import { follow } from "../value.ts";

type Switch = { [Key in keyof Settings]: Settings[Key] extends boolean ? Key : never }[keyof Settings];
type Choices<Key extends keyof Settings> = [value: Settings[Key], label: string][];

const THEMES: Choices<"theme"> = [
  ["light", "Light"],
  ["dark", "Dark"],
  ["both", "Both"],
];
const MODES: Choices<"displayMode"> = [
  ["inline", "Inline"],
  ["fullscreen", "Fullscreen"],
  ["pip", "PiP"],
];
const LATENCIES: Choices<"latency"> = [
  [0, "None"],
  [300, "300 ms"],
  [1000, "1 s"],
  [3000, "3 s"],
  [10_000, "10 s"],
];
const OUTCOMES: Choices<"outcome"> = [
  ["real", "Real"],
  ["error", "Error"],
  ["cancelled", "Cancelled"],
  ["pending", "Pending"],
];
const PLATFORMS: Choices<"platform"> = [
  ["web", "Web"],
  ["desktop", "Desktop"],
  ["mobile", "Mobile"],
];
const LOCALES = ["en-US", "en-GB", "de-DE", "es-MX", "fr-FR", "hi-IN", "ja-JP", "pt-BR", "zh-CN", "ar-EG", "he-IL"];

export function toolbar(page: PageState): HTMLElement {
  const { settings } = page;
  const { hosts, caveat } = page.state.get();
  const host = select(
    settings,
    "host",
    hosts.map(({ name, title }) => [name, name === "spec" ? "Spec" : title]),
  );
  host.title = caveat;
  const mode = select(settings, "displayMode", MODES);
  mode.addEventListener("change", () => settings.change({ chosenMode: settings.get().displayMode }));
  follow([settings], () => {
    for (const option of mode.options) option.disabled = !page.host.displayModes.some((each) => each === option.value);
  });
  return h(
    "div",
    { class: "toolbar", role: "group", "aria-label": "View controls" },
    labelled("Host", host),
    widthControl(page),
    themeControl(page),
    labelled("Display mode", mode),
    labelled("Latency", select(settings, "latency", LATENCIES)),
    labelled("Result", select(settings, "outcome", OUTCOMES)),
    checkbox(settings, "textOnly", "Text only"),
    ...more(settings),
  );
}

function labelled(text: string, control: HTMLElement, ...rest: Child[]): HTMLElement {
  return h("div", { class: "control" }, labelFor(control, text), h("div", { class: "joined" }, control, ...rest));
}

function select<Key extends keyof Settings>(
  settings: SettingsStore,
  key: Key,
  choices: Choices<Key>,
): HTMLSelectElement {
  const element = h("select", {}, ...choices.map(([value, label]) => h("option", { value: String(value) }, label)));
  element.addEventListener("change", () => settings.change({ [key]: choices[element.selectedIndex]?.[0] }));
  follow([settings], () => {
    element.value = String(settings.get()[key]);
  });
  return element;
}

function checkbox(settings: SettingsStore, key: Switch, text: string): HTMLElement {
  const input = h("input", { type: "checkbox", checked: settings.get()[key] });
  input.addEventListener("change", () => settings.change({ [key]: input.checked }));
  return h("label", { class: "check" }, input, text);
}

function widthControl({ settings, state }: PageState): HTMLElement {
  const input = h("input", { type: "number", min: MIN_WIDTH, max: MAX_WIDTH, class: "width" });
  const samples = state.get().hosts.filter(({ width }) => width > 0);
  const choices: Choices<"width"> = [
    [320, "320 · small phone"],
    [DEFAULT_WIDTH, `${DEFAULT_WIDTH} · phone`],
    ...samples
      .toSorted((a, b) => a.width - b.width)
      .map(({ width, title }): [number, string] => [width, `${width} · ${title}`]),
  ];
  const presets = select(settings, "width", choices);
  Object.assign(presets, { className: "presets", ariaLabel: "Presets", title: "Preset widths" });
  const showWidth = () => {
    input.valueAsNumber = settings.get().width;
  };
  follow([settings], showWidth);
  // A number on its way to being typed, such as the 7 of 720, is left alone until it is committed.
  input.addEventListener(
    "input",
    () => input.value !== "" && input.validity.valid && settings.setWidth(input.valueAsNumber),
  );
  input.addEventListener("change", () => settings.setWidth(input.valueAsNumber));
  return labelled("Width", input, presets);
}

function themeControl({ settings, take }: PageState): HTMLElement {
  const label = h("span", { id: newId(), class: "label" }, "Theme");
  const radios = THEMES.map(([theme, text]) => {
    const input = h("input", { type: "radio", name: "theme", value: theme });
    follow([settings, take], () => {
      input.checked = settings.get().theme === theme;
      input.disabled = theme === "both" && take.get() !== undefined;
      input.title = input.disabled ? "Steps are recorded and played in one frame" : "";
    });
    input.addEventListener("change", () => settings.change({ theme }));
    return h("label", {}, input, text);
  });
  return h(
    "div",
    { class: "control" },
    label,
    h("div", { class: "segments", role: "radiogroup", "aria-labelledby": label.id }, ...radios),
  );
}

/** The controls that are seldom needed, on a row of their own, and the button that shows them. */
function more(settings: SettingsStore): HTMLElement[] {
  const choices = (current: string, others: string[]) =>
    [...new Set([current, ...others])].map((each): [string, string] => [each, each]);
  const { locale, timeZone } = settings.get();
  const panel = h(
    "div",
    { id: newId(), hidden: true, class: "more", role: "group", "aria-label": "More controls" },
    labelled("Locale", select(settings, "locale", choices(locale, LOCALES))),
    labelled(
      "Time zone",
      select(settings, "timeZone", choices(timeZone, ["UTC", ...Intl.supportedValuesOf("timeZone")])),
    ),
    labelled("Platform", select(settings, "platform", PLATFORMS)),
    checkbox(settings, "safeAreas", "Safe areas"),
    checkbox(settings, "oppositeSystem", "Opposite OS scheme"),
    checkbox(settings, "streamInput", "Stream partial input"),
  );
  const opener = h(
    "button",
    {
      type: "button",
      class: "button square",
      title: "More controls",
      "aria-label": "More",
      "aria-expanded": "false",
      "aria-controls": panel.id,
    },
    icon("sliders"),
  );
  opener.addEventListener("click", () => {
    panel.hidden = !panel.hidden;
    opener.ariaExpanded = String(!panel.hidden);
  });
  return [opener, panel];
}
