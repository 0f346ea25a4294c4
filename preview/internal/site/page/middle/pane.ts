// One view in one seat: its bridge, the host's backdrop around it, and a line beneath that says how it is doing.

import { Bridge } from "mcpapp/internal/host/sandbox/web/bridge.ts";
import type { Environment } from "mcpapp/internal/host/sandbox/web/context.ts";
import { LiveRecorder } from "mcpapp/internal/host/sandbox/web/live-recorder.ts";
import type { DisplayMode, Fields, Theme } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { api, type View } from "../api.ts";
import { fill, h } from "../dom.ts";
import { partialInputs } from "../partial.ts";
import { sleep } from "../value.ts";
import type { Seat } from "./seat.ts";
import type { Showing } from "./showing.ts";
import { viewTools } from "./view-tools.ts";

/** The cap on a frame's height under a host that has none. It stops a layout that grows without end. */
const MAX_HEIGHT = 10_000;
const OPPOSITE = { light: "dark", dark: "light" } as const;
const PIP = { width: 380, height: 260 };
const CAPTION_HEIGHT = 32;
const PHONE_INSETS = { top: 47, right: 0, bottom: 34, left: 0 };
/** Milliseconds between two partial inputs. */
const STREAM_INTERVAL = 90;

export class Pane {
  readonly bridge: Bridge;
  readonly recorder: LiveRecorder;
  readonly #showing: Showing;
  readonly #seat: Seat;
  #theme: Theme;

  constructor(showing: Showing, seat: Seat, view: View, theme: Theme) {
    const { bench, tool, requests, activity } = showing;
    this.#showing = showing;
    this.#seat = seat;
    this.#theme = theme;
    seat.box.classList.toggle("bordered", view.border);
    if (!seat.element.isConnected) bench.frames.append(seat.element);
    this.bridge = new Bridge(seat.box, {
      vacant: seat.box.querySelector("iframe"),
      frame: view.frame,
      tool,
      systemTheme: showing.settings.oppositeSystem ? OPPOSITE[theme] : undefined,
      environment: this.#environment("inline"),
      tools: () => bench.state.get().tools.map(({ definition }) => definition),
      forward: (method, params, signal) => this.#forward(method, params, signal),
      sample: (params, signal) => requests.sample(params, signal),
      enterMode: (displayMode) => {
        bench.settings.change({ displayMode });
        this.restyle(this.#theme); // now, so that the view hears of its mode and its size together
      },
    });
    this.recorder = new LiveRecorder(this.bridge, { frame: view.frame, tool: tool?.name }, () =>
      activity.set(activity.get() + 1),
    );
    this.#listen();
    this.restyle(theme);
    void this.#deliver();
  }

  /** Brings the frame into line with the controls. */
  restyle(theme: Theme): this {
    const { bench, host } = this.#showing;
    const wanted = bench.settings.get().displayMode;
    const isGreeted = this.bridge.phase === "greeted" || this.bridge.phase === "ready";
    const mode = isGreeted && this.bridge.displayModes.includes(wanted) ? wanted : "inline";
    this.#theme = theme;
    this.bridge.update(this.#environment(mode));
    this.bridge.iframe.title = bench.settings.get().theme === "both" ? `View, ${theme}` : "View";
    this.#seat.element.dataset.mode = mode;
    Object.assign(this.#seat.element.style, { colorScheme: theme, background: host.backdrop[theme] });
    this.#describe();
    return this;
  }

  #environment(displayMode: DisplayMode): Environment {
    const { bench, host } = this.#showing;
    const { width, theme, locale, timeZone, platform, safeAreas } = bench.settings.get();
    const room = bench.room.get();
    const sizes = {
      inline: { width, height: undefined },
      fullscreen: { width: Math.floor(room.width / (theme === "both" ? 2 : 1)), height: room.height - CAPTION_HEIGHT },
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
    const showing = this.#showing;
    const { bench, requests } = showing;
    bridge.on("entry", (entry) => {
      bench.traffic.set({ entry, frame: bench.settings.get().theme === "both" ? this.#theme : "" });
    });
    bridge.on("phase", (phase) => {
      if (showing.signal.aborted) return;
      this.restyle(this.#theme);
      if (phase === "ready" && bridge.offersTools && showing.panes.get()[0] === this) requests.tools(viewTools(bridge));
    });
    bridge.on("size", () => this.#describe());
    bridge.on("context", (context) => showing.context.set(context));
    bridge.on("message", (content) => showing.addMessage(content));
    bridge.on("link", (url) => requests.link(url));
    bridge.on("download", (contents) => requests.download(contents));
    bridge.on("teardown-request", () => void bridge.teardown());
    bench.state.watch(({ server }, { server: before }) => {
      for (const list of ["tools", "resources", "prompts"] as const) {
        if (server?.listChanges[list] !== before?.listChanges[list]) bridge.listChanged(list);
      }
    }, showing.signal);
  }

  async #forward(method: string, params: Fields, signal: AbortSignal): Promise<unknown> {
    await sleep(this.#showing.bench.settings.get().latency);
    return api.request(method, params, signal);
  }

  async #deliver(): Promise<void> {
    const { bridge } = this;
    const { call, settings, ended } = this.#showing;
    if (settings.streamInput) {
      await new Promise<void>((resolve) => bridge.on("phase", (phase) => phase === "ready" && resolve()));
      for (const partial of partialInputs(call.arguments)) {
        bridge.sendPartialInput(partial);
        await sleep(STREAM_INTERVAL);
      }
    }
    bridge.sendInput(call.arguments);
    const outcome = await ended;
    if ("result" in outcome) bridge.sendResult(outcome.result);
    else bridge.cancel("failure" in outcome ? outcome.failure : outcome.cancelled);
  }

  #describe(): void {
    const { environment, iframe } = this.bridge;
    const size = `${environment.width} × ${Math.round(Number.parseFloat(iframe.style.height))}`;
    const remark = this.#remark();
    const isOpen = this.bridge.phase !== "closed";
    fill(this.#seat.caption, isOpen && h("span", { class: "size" }, size), remark && h("span", {}, remark));
  }

  #remark(): string | undefined {
    const { phase, environment, reportedHeight } = this.bridge;
    const { height, maxHeight = MAX_HEIGHT, displayMode } = environment;
    const wanted = this.#showing.bench.settings.get().displayMode;
    if (phase === "loading") return "Loading…";
    if (phase === "loaded") return "Waiting for ui/initialize. The view gets no data until then.";
    if (phase === "greeted") return "Waiting for ui/notifications/initialized. The view gets no data until then.";
    if (phase === "closed") return "The view was torn down. Replay brings it back.";
    if (wanted !== displayMode) return `Inline, since the host and the view do not both list ${wanted}`;
    if (height !== undefined) return `Fixed size in ${displayMode} mode`;
    if (reportedHeight === undefined) return "The view has not reported its height";
    return reportedHeight > maxHeight ? `Capped: the view asks for ${Math.round(reportedHeight)} px` : undefined;
  }
}
