// What the probe and the recorder say to each other.

import type { Action, Choice, Control, Exception, LoadRequest, Miss, ScenarioStep, Screen, Use } from "../types.gen.ts";

export interface ProbeOptions {
  /** Set by lint, which has no user: the view's timers then run only when `advance` asks. */
  driven?: boolean;
  hearsConsole?: boolean;
  /** Whether screens are also measured for a directory's conditions. */
  reviews?: boolean;
  /** Whether what a person does is also sent as a scenario's steps. */
  writesSteps?: boolean;
}

export type ProbeEvent =
  | { type: "exception"; exception: Exception }
  | { type: "request"; request: LoadRequest }
  | { type: "response"; url: string; body: string }
  | { type: "use"; use: Use }
  | { type: "console"; line: string }
  /** An action begins. Lint knows its own, so only a person's is spelled out. */
  | { type: "action"; action?: Action; control?: Control; before: Screen }
  /** A person has gone on with the field of the last action, which is now this. */
  | { type: "edit"; action: Action }
  /** A person's action as a scenario's step, which may take the place of the one before. */
  | { type: "step"; action: Action; replacesLast: boolean; hasStandIn: boolean }
  /** What a secret field holds, so that it can be kept out of all records. */
  | { type: "secret"; field: number; value: string; standIn: string }
  /** The view read what an earlier visit may have stored. */
  | { type: "storage" }
  | { type: "navigated" }
  /** The view's document changed. Sent at most a few times a second, and never when driven. */
  | { type: "changed" };

export type Emit = (event: ProbeEvent) => void;

/** Listens for what a person does, ahead of the view. */
export type Listen = <Type extends keyof WindowEventMap>(
  type: Type,
  heed: (event: WindowEventMap[Type]) => void,
) => void;

/** How far a phone's own controls reach into the frame, in CSS pixels. */
export type Insets = Record<"top" | "right" | "bottom" | "left", number>;

/** What the host puts around a view's frame. */
export interface Surroundings {
  /** The colour behind it. */
  backdrop: string;
  insets?: Insets;
}

/** Real input: a click or a move at a point, with text to type after the click; or a key. */
export interface Input {
  point?: { x: number; y: number };
  text?: string;
  key?: string;
  /** Where a drag from the point ends. */
  drop?: { x: number; y: number; isNative: boolean };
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
  /** Starts the time of an action afresh. */
  mark: [object, undefined];
  /** Lists what a user could do now. */
  choices: [object, Choice[]];
  /** Spells a choice out, if its control can be reached. `other` asks for another row or value than the first. */
  actionsFor: [{ kind: string; other: boolean }, Action[]];
  /** Reads every line of text, however long the page. */
  text: [object, string[]];
  /** Writes the screen out as roles, names, values and text. */
  outline: [object, string[]];
  /** Says why a step's action cannot be done, or how its control is not as it expects. */
  check: [{ step: ScenarioStep }, Miss | undefined];
  /** Begins an action, unless it cannot be done, and says what input completes it. */
  aim: [{ action: Action }, Input | undefined];
  /** Does all of an action, with synthetic events, and says whether it could. `key` is the one that it presses. */
  perform: [{ action: Action; key?: KeyboardEventInit | undefined }, boolean];
}

export type ProbeRequest = { [Op in keyof Questions]: { op: Op } & Questions[Op][0] }[keyof Questions];

/** Answers a request with a value that can be posted. */
export type Probe = (request: ProbeRequest) => Promise<unknown>;

/** A view's window, with its own constructors. */
export type View = Window & typeof globalThis;
