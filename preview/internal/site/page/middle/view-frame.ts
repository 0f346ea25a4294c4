// One view in one slot: its bridge, what it has told the model, and a line beneath that says how it is doing.

import { Bridge } from "mcpapp/internal/host/sandbox/web/bridge.ts";
import type { Environment } from "mcpapp/internal/host/sandbox/web/context.ts";
import { LiveRecorder } from "mcpapp/internal/host/sandbox/web/live-recorder.ts";
import type {
  ContentBlock,
  DisplayMode,
  Fields,
  ModelContext,
  Theme,
  Tool,
} from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { Entry } from "mcpapp/internal/host/sandbox/web/transcript.ts";
import { api } from "../api.ts";
import { fill, h } from "../dom.ts";
import type { SettingsStore } from "../settings.ts";
import type { Answerer, Take } from "../steps/take.ts";
import type { Host, State, View } from "../types.gen.ts";
import { sleep, Value } from "../value.ts";
import type { FrameSlot } from "./frame-slot.ts";

/** The cap on a frame's height under a host that has none. It stops a layout that grows without end. */
const MAX_HEIGHT = 10_000;
const MAX_MESSAGES = 50;
const OPPOSITE = { light: "dark", dark: "light" } as const;
const PIP = { width: 380, height: 260 };
const CAPTION_HEIGHT = 32;
const PHONE_INSETS = { top: 47, right: 0, bottom: 34, left: 0 };

export interface Traffic {
  entry: Entry;
  /** Tells two frames apart. */
  frame: string;
}

/** What a frame shares with the rest of the page. */
export interface Surroundings {
  host: Host;
  state: Value<State>;
  settings: SettingsStore;
  /** The size of the stage. */
  room: Value<{ width: number; height: number }>;
  /** The latest message to or from any view. */
  traffic: Value<Traffic | undefined>;
  take: Take | undefined;
  /** What the call's view has saved, in this mounting or an earlier one. */
  viewState: Value<Fields | null>;
}

interface Options extends Surroundings {
  slot: FrameSlot;
  view: View;
  tool: Tool | undefined;
  /** Aborts when the slot is wanted for another call. */
  signal: AbortSignal;
  /** Has the user write the model's answer. */
  sample(params: Fields, signal: AbortSignal): Promise<string>;
  /** Called whenever the view does something that the rules might judge. */
  onActivity(): void;
}

export class ViewFrame {
  readonly bridge: Bridge;
  readonly recorder: LiveRecorder;
  readonly slot: FrameSlot;
  readonly context = new Value<ModelContext | undefined>(undefined);
  readonly messages = new Value<{ content: ContentBlock[] }[]>([]);
  /** Comes between the view's tool calls and the server. */
  answerer: Answerer | undefined;
  readonly #options: Options;
  #theme: Theme;
  /** Whether its host has put it beside the chat. The Width control then sizes that panel. */
  #isInPanel = false;

  constructor(theme: Theme, options: Options) {
    const { slot, view, tool, state, settings, sample, onActivity } = options;
    this.#options = options;
    this.slot = slot;
    this.#theme = theme;
    slot.box.classList.toggle("bordered", view.border);
    this.bridge = new Bridge(slot.box, {
      vacant: slot.box.querySelector("iframe"),
      frame: view.frame,
      tool,
      viewState: options.viewState.get(),
      probe: { writesSteps: options.take?.writesSteps },
      systemTheme: settings.get().oppositeSystem ? OPPOSITE[theme] : undefined,
      environment: this.#environment("inline"),
      tools: () => state.get().tools.map(({ definition }) => definition),
      forward: (method, params, signal) => this.#forward(method, params, signal),
      sample,
      enterMode: (displayMode, panelWidth) => {
        this.#isInPanel = panelWidth !== undefined;
        settings.change({ displayMode });
        this.restyle(this.#theme); // now, so that the view hears of its mode and its size together
      },
    });
    this.recorder = new LiveRecorder(this.bridge, { frame: view.frame, tool: tool?.name }, onActivity);
    this.#listen();
    this.restyle(theme);
  }

  get theme(): Theme {
    return this.#theme;
  }

  /** Brings the frame into line with the controls. */
  restyle(theme: Theme): this {
    const { settings, host, slot } = this.#options;
    const wanted = settings.get().displayMode;
    const isGreeted = this.bridge.phase === "greeted" || this.bridge.phase === "ready";
    const mode = isGreeted && this.bridge.displayModes.includes(wanted) ? wanted : "inline";
    this.#theme = theme;
    this.bridge.update(this.#environment(mode));
    this.bridge.iframe.title = settings.get().theme === "both" ? `View, ${theme}` : "View";
    slot.element.dataset.mode = mode;
    Object.assign(slot.element.style, { colorScheme: theme, background: host.backdrop[theme] });
    this.#describe();
    return this;
  }

  /** The width of this frame's share of the stage. */
  #room(): number {
    const { room, settings } = this.#options;
    return Math.floor(room.get().width / (settings.get().theme === "both" ? 2 : 1));
  }

  #environment(displayMode: DisplayMode): Environment {
    const { settings, host } = this.#options;
    const { width, locale, timeZone, platform, safeAreas } = settings.get();
    const { height } = this.#options.room.get();
    const sizes = {
      inline: { width, height: undefined },
      fullscreen: { width: this.#isInPanel ? width : this.#room(), height: height - CAPTION_HEIGHT },
      pip: { width: Math.min(width, PIP.width), height: PIP.height },
    };
    return {
      ...sizes[displayMode],
      maxHeight: host.maxHeight || MAX_HEIGHT,
      theme: this.#theme,
      displayMode,
      locale,
      timeZone,
      platform,
      safeAreaInsets: safeAreas ? PHONE_INSETS : undefined,
    };
  }

  #listen(): void {
    const { bridge } = this;
    const { state, settings, traffic, viewState, signal } = this.#options;
    bridge.on("entry", (entry) => traffic.set({ entry, frame: settings.get().theme === "both" ? this.#theme : "" }));
    bridge.on("phase", () => signal.aborted || this.restyle(this.#theme));
    bridge.on("size", () => this.#describe());
    bridge.on("context", (context) => this.context.set(context));
    bridge.on("state", (saved) => viewState.set(saved));
    bridge.on("message", (content) => this.messages.set([...this.messages.get(), { content }].slice(-MAX_MESSAGES)));
    bridge.on("teardown-request", () => void bridge.teardown());
    state.watch(({ server }, { server: before }) => {
      for (const list of ["tools", "resources", "prompts"] as const) {
        if (server?.listChanges[list] !== before?.listChanges[list]) bridge.listChanged(list);
      }
    }, signal);
  }

  /** The answerer hears of a call before the delay, so a recording knows its cause, and that its answer is to come. */
  #forward(method: string, params: Fields, signal: AbortSignal): Promise<unknown> {
    const delay = sleep(this.#options.settings.get().latency);
    const send = () => delay.then(() => api.request(method, params, signal));
    if (method !== "tools/call" || !this.answerer) return send();
    return this.answerer(params, send, signal).finally(() => delay);
  }

  #describe(): void {
    const { environment, iframe } = this.bridge;
    const size = `${environment.width} × ${Math.round(Number.parseFloat(iframe.style.height))}`;
    const scale = this.slot.fit(iframe, this.#room());
    const remark = this.#remark();
    const isOpen = this.bridge.phase !== "closed";
    fill(
      this.slot.caption,
      isOpen && h("span", { class: "size" }, size),
      isOpen && scale < 1 && h("span", {}, `drawn at ${Math.floor(scale * 100)}% to fit`),
      remark && h("span", {}, remark),
    );
  }

  #remark(): string | undefined {
    const { phase, environment, reportedHeight } = this.bridge;
    const { height, maxHeight = MAX_HEIGHT, displayMode } = environment;
    const wanted = this.#options.settings.get().displayMode;
    if (phase === "loading") return "Loading…";
    if (phase === "loaded") return "Waiting for ui/initialize. The view gets no data until then.";
    if (phase === "greeted") return "Waiting for ui/notifications/initialized. The view gets no data until then.";
    if (phase === "closed") return "The view was torn down. Replay brings it back.";
    if (wanted !== displayMode) return `Inline, since the host and the view do not both list ${wanted}`;
    if (displayMode === "fullscreen" && this.#isInPanel) return "In the side panel, as the view prefers";
    if (height !== undefined) return `Fixed size in ${displayMode} mode`;
    if (reportedHeight === undefined) return "The view has not reported its height";
    return reportedHeight > maxHeight ? `Capped: the view asks for ${Math.round(reportedHeight)} px` : undefined;
  }
}
