// Code generated from Go types by `go test -update` in the package that embeds this file. DO NOT EDIT.

import type { ContentBlock, DisplayMode, Fields, Message, Tool, ToolResult } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { Backdrop, Frame, HostNotice, Miss, OptionalRequest, Run, ScenarioStep } from "mcpapp/internal/host/sandbox/web/types.gen.ts";

/** Go's `session.Answer`. */
export interface Answer {
  id: number;
  stage: Stage;
  result?: ToolResult;
  reason?: string;
  server: number;
}

/** Go's `session.Call`. */
export interface Call {
  id: number;
  revision: number;
  scenario: Scenario;
  answer?: Answer;
  textAnswer?: Answer;
}

/** Go's `session.Cancellation`. */
export interface Cancellation {
  answer: number;
}

/** Go's `profile.Channel`. */
export type Channel =
  | "result"
  | "context"
  | "message";

/** Go's `session.CheckRequest`. */
export interface CheckRequest {
  host: string;
  tool?: string;
  view?: string;
  arguments?: unknown;
  result?: unknown;
  canned?: boolean;
  simulated?: boolean;
  cancelled?: boolean;
  runs?: Run[];
}

/** Go's `session.Hearing`. */
export interface Hearing {
  host: string;
  run: Run;
}

/** Go's `rules.HiddenValue`. */
export interface HiddenValue {
  text: string;
  source: string;
}

/** Go's `session.Host`. */
export interface Host {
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
  title: string;
  width: number;
  maxHeight: number;
}

/** Go's `profile.Input`. */
export interface Input {
  content?: ContentBlock[];
  structuredContent?: unknown;
  withheld?: string[];
  assumed?: boolean;
}

/** Go's `session.Key`. */
export interface Key {
  key: string;
  code: string;
  keyCode: number;
  altKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
  shiftKey: boolean;
}

/** Go's `session.Line`. */
export interface Line {
  words: string;
  key?: Key;
}

/** Go's `session.ListChanges`. */
export interface ListChanges {
  tools: number;
  resources: number;
  prompts: number;
}

/** Go's `session.Tool`. */
export interface ListedTool {
  definition: Tool;
  view?: string;
  sample: Fields;
  draft: Scenario;
  harmless: boolean;
  repeatable: boolean;
}

/** Go's `session.Login`. */
export interface Login {
  reason: string;
  address?: string;
  problems: Problem[];
}

/** Go's `site.ModelRequest`. */
export interface ModelRequest {
  host: string;
  channel: Channel;
  sent: unknown;
}

/** Go's `session.Moment`. */
export interface Moment {
  host: string;
  run: Run;
  step: ScenarioStep;
  text?: string[];
  miss?: Miss;
  counted?: Partial<Record<string, number>>;
}

/** Go's `site.Notice`. */
export interface Notice {
  update?: Update;
  id?: number;
  answer?: unknown;
  problems?: Problem[];
}

/** Go's `session.Opening`. */
export interface Opening {
  call?: Call;
  draft?: Scenario;
}

/** Go's `session.Part`. */
export interface Part {
  status: Status;
  revision: number;
  problems: Problem[];
}

/** Go's `session.Press`. */
export interface Press {
  scenario: SavedScenario;
  textOnly: boolean;
  simulated: boolean;
}

/** Go's `session.Problem`. */
export interface Problem {
  rule?: string;
  severity: Severity;
  message: string;
  help?: string;
  subject?: string;
  excerpt?: string[];
}

/** Go's `site.Question`. */
export interface Question {
  id: number;
  endpoint?: string;
  body?: unknown;
}

/** Go's `session.Reply`. */
export interface Reply {
  result?: unknown;
  error?: Message["error"];
}

/** Go's `session.Ruling`. */
export interface Ruling {
  failure?: StepFailure;
  mayYetHold: boolean;
  counted: Partial<Record<string, number>>;
}

/** Go's `session.SaveRequest`. */
export interface SaveRequest {
  name?: string;
  tool?: string;
  arguments?: Fields;
  result?: ToolResult;
  view?: string;
  stubs?: Partial<Record<string, ToolResult | ToolResult[]>>;
  steps?: ScenarioStep[];
  call?: number;
}

/** Go's `project.Scenario`. */
export interface SavedScenario {
  name?: string;
  tool?: string;
  arguments?: Fields;
  result?: ToolResult;
  view?: string;
  stubs?: Partial<Record<string, ToolResult | ToolResult[]>>;
  steps?: ScenarioStep[];
}

/** Go's `session.Scenario`. */
export interface Scenario {
  name?: string;
  tool?: string;
  arguments?: Fields;
  result?: ToolResult;
  view?: string;
  stubs?: Partial<Record<string, ToolResult | ToolResult[]>>;
  steps?: ScenarioStep[];
  argumentsText: string;
}

/** Go's `session.Server`. */
export interface Server {
  status: Status;
  revision: number;
  problems: Problem[];
  label: string;
  listChanges: ListChanges;
  silent?: boolean;
  unwatched?: boolean;
}

/** Go's `session.Request`. */
export interface ServerRequest {
  method: string;
  params: Fields;
  textOnly: boolean;
}

/** Go's `diag.Severity`. */
export type Severity =
  | "error"
  | "warning"
  | "note";

/** Go's `session.Showing`. */
export interface Showing {
  call: number;
  textOnly: boolean;
}

/** Go's `session.Stage`. */
export type Stage =
  | "queued"
  | "sent"
  | "answered"
  | "broken"
  | "cancelled";

/** Go's `session.State`. */
export interface State {
  title: string;
  hosts: Host[];
  host: string;
  caveat: string;
  server?: Server;
  build: Part;
  login?: Login;
  warnings: Problem[];
  tools: ListedTool[];
  views: string[];
  scenarios: Scenario[];
  calls: Scenario[];
  projectFile?: string;
  projectIsAtFault?: boolean;
  newProjectFile?: string;
}

/** Go's `session.Status`. */
export type Status =
  | "working"
  | "ready"
  | "failed";

/** Go's `record.Failure`. */
export interface StepFailure {
  reason: string;
  help: string;
}

/** Go's `session.Update`. */
export interface Update {
  state?: State;
  calls?: Call[];
  dropped?: number[];
  stderr?: string[];
  skipped?: number;
  unfinished?: string;
}

/** Go's `session.Verdict`. */
export interface Verdict {
  problems: Problem[];
  hidden: HiddenValue[];
}

/** Go's `session.View`. */
export interface View {
  frame: Frame;
  border: boolean;
}

/** Go's `session.ViewRequest`. */
export interface ViewRequest {
  view: string;
  host: string;
}
