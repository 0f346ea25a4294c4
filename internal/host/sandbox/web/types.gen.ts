// Code generated from Go types by `go test -update` in the package that embeds this file. DO NOT EDIT.

import type { DisplayMode, Theme } from "./protocol.ts";

/** Go's `action.Action`. */
export interface Action {
  click?: string | Target;
  hover?: string | Target;
  fill?: string | Target;
  with?: string;
  select?: string | Target;
  option?: string;
  drag?: string | Target;
  to?: string | Target;
  press?: string;
  host?: Context;
}

/** Go's `record.Ask`. */
export interface Ask {
  method: string;
  params?: unknown;
  refusal?: string;
}

/** Go's `profile.Backdrop`. */
export interface Backdrop {
  light: string;
  dark: string;
}

/** Go's `record.Breakdown`. */
export type Breakdown =
  | "hung"
  | "flooded"
  | "navigated"
  | "stalled"
  | "crashed";

/** Go's `action.Choice`. */
export interface Choice {
  kind: string;
  name: string;
  rank: number;
  disabled?: boolean;
  advances?: boolean;
  form?: boolean;
}

/** Go's `record.Code`. */
export interface Code {
  line?: number;
  column?: number;
  inDocument?: boolean;
}

/** Go's `action.Context`. */
export interface Context {
  theme?: string;
  displayMode?: string;
  width?: number;
  locale?: string;
}

/** Go's `record.Control`. */
export interface Control {
  element: string;
  label: string;
  unnamed?: boolean;
  pointerOnly?: boolean;
  form?: string;
  draft?: boolean;
}

/** Go's `csp.Domains`. */
export interface Domains {
  connectDomains?: string[];
  resourceDomains?: string[];
  frameDomains?: string[];
  baseUriDomains?: string[];
}

/** Go's `record.Exception`. */
export interface Exception {
  message: string;
  line?: number;
  column?: number;
  inDocument?: boolean;
  caught?: boolean;
  logged?: boolean;
}

/** Go's `record.Exchange`. */
export interface Exchange {
  method: string;
  name: string;
  arguments?: unknown;
  answer?: unknown;
  failed?: boolean;
  unknown?: string;
}

/** Go's `record.FaintText`. */
export interface FaintText {
  element: string;
  text: string;
  color: string;
  background: string;
  ratio: number;
}

/** Go's `feature.Feature`. */
export type Feature =
  | "eval"
  | "wasm"
  | "blobWorker"
  | "blobScript"
  | "blobImage"
  | "dataFont"
  | "dataFetch"
  | "dialog"
  | "popup"
  | "download"
  | "link"
  | "camera"
  | "microphone"
  | "geolocation"
  | "clipboardWrite"
  | "copyCommand"
  | "workerFallback";

/** Go's `sandbox.Frame`. */
export interface Frame {
  url: string;
  html: string;
  sandbox: string;
  allow: string;
  csp: Domains;
  permissions: Partial<Record<string, object>>;
  displayModes?: DisplayMode[];
  preferredMode?: DisplayMode;
  forOpenAI?: boolean;
  host: Traits;
}

/** Go's `record.Handshake`. */
export interface Handshake {
  greeted: boolean;
  malformed?: string;
  initialized: boolean;
  premature?: string;
  garbled?: string;
  byLayer?: boolean;
  displayModes?: string[];
}

/** Go's `profile.Notice`. */
export type HostNotice =
  | "ui/notifications/tool-input-partial"
  | "ui/notifications/tool-cancelled"
  | "ui/notifications/host-context-changed"
  | "ui/resource-teardown"
  | "tools/call";

/** Go's `record.Request`. */
export interface LoadRequest {
  url: string;
  directive: string;
  blocked?: boolean;
  failed?: boolean;
  line?: number;
  column?: number;
  inDocument?: boolean;
}

/** Go's `action.Miss`. */
export interface Miss {
  reason: string;
  controls?: (string | Target)[];
  isAmbiguous?: boolean;
  isGoal?: boolean;
  options?: string[];
}

/** Go's `profile.Request`. */
export type OptionalRequest =
  | "ui/open-link"
  | "ui/download-file"
  | "ui/message"
  | "ui/update-model-context"
  | "ui/set-view-state"
  | "sampling/createMessage"
  | "tools/list"
  | "resources/list"
  | "resources/templates/list"
  | "prompts/list";

/** Go's `record.Overflow`. */
export interface Overflow {
  element: string;
  excess: number;
  clippedBy?: string;
  text?: string;
}

/** Go's `record.Overprint`. */
export interface Overprint {
  element: string;
  text: string;
  otherElement: string;
  otherText: string;
}

/** Go's `record.Refusal`. */
export interface Refusal {
  method: string;
  kind: RefusalKind;
  reason: string;
}

/** Go's `record.RefusalKind`. */
export type RefusalKind =
  | "not-json-rpc"
  | "wrong-window"
  | "malformed"
  | "premature"
  | "unknown-method"
  | "not-offered"
  | "unknown-tool"
  | "hidden-tool"
  | "refused";

/** Go's `record.Review`. */
export interface Review {
  scroller?: string;
  opaque?: string;
  smallTarget?: SmallTarget;
  belowAA?: FaintText;
}

/** Go's `record.Run`. */
export interface Run {
  host: string;
  tool?: string;
  theme: Theme;
  arguments?: unknown;
  result?: unknown;
  isError?: boolean;
  handshake: Handshake;
  steps: Step[];
}

/** Go's `action.Step`. */
export interface ScenarioStep {
  click?: string | Target;
  hover?: string | Target;
  fill?: string | Target;
  with?: string;
  select?: string | Target;
  option?: string;
  drag?: string | Target;
  to?: string | Target;
  press?: string;
  host?: Context;
  expectText?: string;
  expectNoText?: string;
  expectControl?: string | Target;
  is?: string;
  expectCall?: string;
  expectNoCall?: string;
  arguments?: unknown;
  expectModel?: string;
}

/** Go's `record.Screen`. */
export interface Screen {
  lines: string[];
  pictureArea: number;
  selected: string[];
  handlers?: string[];
  spinner?: string;
  look: string;
  unread?: string;
  shiftedDay?: ShiftedDay;
  lostFocus?: boolean;
  theme?: string;
  width: number;
  height: number;
  contentHeight: number;
  scrolledHeight: number;
  capped?: boolean;
  overflow?: Overflow;
  strays?: Stray[];
  unsafe?: Stray;
  faint?: FaintText[];
  tiny?: TinyText;
  overprint?: Overprint;
  strayZero?: string;
  tone?: Tone;
  review?: Review;
}

/** Go's `record.ShiftedDay`. */
export interface ShiftedDay {
  meant: string;
  west: string;
}

/** Go's `record.SmallTarget`. */
export interface SmallTarget {
  element: string;
  label: string;
  width: number;
  height: number;
  others: number;
}

/** Go's `record.Step`. */
export interface Step {
  id: number;
  action?: Action;
  control?: Control;
  before?: Screen;
  interim?: Screen;
  answered?: Screen;
  screen?: Screen;
  exceptions: Exception[];
  requests: LoadRequest[];
  uses: Use[];
  exchanges: Exchange[];
  context?: unknown;
  messages: unknown[];
  viewState?: unknown;
  sent: string[];
  refusals: Refusal[];
  asks?: Ask[];
  console?: string[];
  readsStorage?: boolean;
  unfinished?: boolean;
  standIn?: string;
  restless?: boolean;
  breakdown?: Breakdown;
}

/** Go's `record.Stray`. */
export interface Stray {
  element: string;
  text: string;
  side: string;
  excess: number;
}

/** Go's `sandbox.targetFields`. */
export interface Target {
  role?: string;
  name?: string;
  within?: string;
  css?: string;
  nth?: number;
}

/** Go's `record.TinyText`. */
export interface TinyText {
  element: string;
  text: string;
  size: number;
}

/** Go's `record.Tone`. */
export interface Tone {
  theme: string;
  color: string;
}

/** Go's `sandbox.Traits`. */
export interface Traits {
  name: string;
  version: string;
  displayModes: DisplayMode[];
  backdrop: Backdrop;
  refusals: Partial<Record<OptionalRequest, string>>;
  unannounced?: OptionalRequest[];
  refusesWithResult?: boolean;
  unsent?: HostNotice[];
  untold?: string[];
  messageTypes?: string[];
  contextTypes?: string[];
  maxMessageChars?: number;
  keepsFirstText?: boolean;
  fullscreenNeedsAction?: boolean;
  panelWidth?: number;
  openAI?: boolean;
  withoutOpenAI?: string[];
  readsAccessible?: boolean;
}

/** Go's `record.Use`. */
export interface Use {
  feature: Feature;
  name: string;
  detail?: string;
  returnsNull?: boolean;
}
