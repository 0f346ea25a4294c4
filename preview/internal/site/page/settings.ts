// The positions of the controls.

import type { Environment } from "mcpapp/internal/host/sandbox/web/context.ts";
import type { DisplayMode, Theme } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import { Stored } from "./stored.ts";

export const DEFAULT_WIDTH = 380;
export const MIN_WIDTH = 200;
export const MAX_WIDTH = 1600;

export interface Settings {
  host: string;
  width: number;
  theme: Theme | "both";
  /** The mode that is wanted now, which the view may have asked for. */
  displayMode: DisplayMode;
  /** The mode that the user chose, in which each view starts. */
  chosenMode: DisplayMode;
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

export class SettingsStore extends Stored<Settings> {
  constructor(host: string) {
    super("settings", {
      host,
      width: DEFAULT_WIDTH,
      theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
      displayMode: "inline",
      chosenMode: "inline",
      latency: 0,
      outcome: "real",
      textOnly: false,
      streamInput: false,
      locale: navigator.language.replace(/@.*/, ""),
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      platform: "web",
      safeAreas: false,
      oppositeSystem: false,
    });
  }

  change(change: Partial<Settings>): void {
    this.set({ ...this.get(), ...change });
  }

  setWidth(width: number): void {
    this.change({ width: Math.min(Math.max(Math.round(width) || DEFAULT_WIDTH, MIN_WIDTH), MAX_WIDTH) });
  }
}
