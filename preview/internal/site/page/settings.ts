// The positions of the controls. They outlast a reload of the page, but not the process.

import type { Environment } from "mcpapp/internal/host/sandbox/web/context.ts";
import type { DisplayMode, Theme } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { token } from "./api.ts";
import { Value } from "./value.ts";

export const DEFAULT_WIDTH = 380;
export const MIN_WIDTH = 200;
export const MAX_WIDTH = 1600;

export interface Settings {
  host: string;
  width: number;
  theme: Theme | "both";
  displayMode: DisplayMode;
  /** Milliseconds added to every tool call. */
  latency: number;
  /** What the view is given in place of the tool's result, unless it is "real". */
  outcome: "real" | "error" | "cancelled" | "pending";
  textOnly: boolean;
  streamInput: boolean;
  locale: string;
  timeZone: string;
  platform: NonNullable<Environment["platform"]>;
  safeAreas: boolean;
  /** Whether the view's `prefers-color-scheme` is the opposite of the host's theme, as it is in lint. */
  oppositeSystem: boolean;
}

export class SettingsStore extends Value<Settings> {
  constructor(host: string) {
    super({
      host,
      width: DEFAULT_WIDTH,
      theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
      displayMode: "inline",
      latency: 0,
      outcome: "real",
      textOnly: false,
      streamInput: false,
      locale: navigator.language.replace(/@.*/, ""),
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      platform: "web",
      safeAreas: false,
      oppositeSystem: false,
      ...JSON.parse(sessionStorage.getItem(token) ?? "{}"),
    });
    this.watch((settings) => sessionStorage.setItem(token, JSON.stringify(settings)));
  }

  change(change: Partial<Settings>): void {
    this.set({ ...this.get(), ...change });
  }

  setWidth(width: number): void {
    this.change({ width: Math.min(Math.max(Math.round(width) || DEFAULT_WIDTH, MIN_WIDTH), MAX_WIDTH) });
  }
}
