// What the probe and the recorder say to each other.

import type { Action, Control, Exception, LoadRequest, Screen, Use } from "../types.gen.ts";

export interface ProbeOptions {
  /** Set by lint, which has no user: the view's timers then run only when `advance` asks. */
  driven?: boolean;
}

export type ProbeEvent =
  | { type: "exception"; exception: Exception }
  | { type: "request"; request: LoadRequest }
  | { type: "response"; url: string; body: string }
  | { type: "use"; use: Use }
  | { type: "click"; control: Control; before: Screen }
  | { type: "navigated" }
  /** The view's document changed. Sent at most a few times a second, and never when driven. */
  | { type: "changed" };

export type Emit = (event: ProbeEvent) => void;

/** How far a phone's own controls reach into the frame, in CSS pixels. */
export type Insets = Record<"top" | "right" | "bottom" | "left", number>;

/** What the host puts around a view's frame. */
export interface Surroundings {
  /** The colour behind it. */
  backdrop: string;
  insets?: Insets;
}

/** Each question that the probe answers: its parameters and its answer. */
export interface Questions {
  /** Describes the screen. Given its surroundings, it also judges how the screen looks. */
  screen: [{ surroundings?: Surroundings }, Screen];
  /** Marks these values wherever the view shows them, in place of earlier marks, and counts the marks. */
  highlight: [{ values: string[] }, number];
  /** Lets one frame pass, and says whether the view did anything since it was last asked. */
  frame: [object, { active: boolean; loading: boolean }];
  /**
   * Runs the timers due within `until` ms of the last click, up to the first that makes a request, and says whether
   * any ran. Those set before that click run only with `background`.
   */
  advance: [{ until: number; background: boolean }, boolean];
  /** Lists the kinds of control that a user could click now. */
  controls: [object, string[]];
  /** Says what a user could do with one control of a kind, if any can be reached. */
  actionOn: [{ kind: string }, Action | undefined];
  /** Readies an action, and says where to click: `true` if the probe performed it itself, `false` if it cannot be. */
  aim: [{ action: Action }, { x: number; y: number } | boolean];
}

export type ProbeRequest = { [Op in keyof Questions]: { op: Op } & Questions[Op][0] }[keyof Questions];

/** Answers a request with a value that can be posted. */
export type Probe = (request: ProbeRequest) => Promise<unknown>;

/** A view's window, with its own constructors. */
export type View = Window & typeof globalThis;
