// Code generated from Go types by `go test -update` in the package that embeds this file. DO NOT EDIT.

import type { Fields, Message, Theme, Tool, ToolResult } from "mcpapp/internal/host/sandbox/web/protocol.ts";
import type { Control, Frame } from "mcpapp/internal/host/sandbox/web/types.gen.ts";

/** Go's `driver.aim`. */
export interface Aim {
  step: number;
  control?: Control;
  point?: Point;
  text?: string;
  key?: string;
  drop?: Drop;
}

/** Go's `driver.drop`. */
export interface Drop {
  x: number;
  y: number;
  isNative: boolean;
}

/** Go's `driver.frameActivity`. */
export interface FrameActivity {
  active?: boolean;
  loading?: boolean;
  resized: boolean;
  ready?: boolean;
  broken?: boolean;
  refused?: boolean;
  messages: number;
  requests: ServerRequest[];
}

/** Go's `browser.Point`. */
export interface Point {
  x: number;
  y: number;
}

/** Go's `driver.reply`. */
export interface Reply {
  id: number;
  result?: unknown;
  error?: Message["error"];
}

/** Go's `driver.scene`. */
export interface Scene {
  frame: Frame;
  theme: Theme;
  systemTheme: Theme;
  width: number;
  maxMessages: number;
  tools?: Tool[];
  tool?: Tool;
  arguments?: Fields;
  result?: ToolResult;
  partial?: Fields;
  viewState?: Fields;
  cancel?: boolean;
  late?: boolean;
  touch?: boolean;
  reviewed?: boolean;
  transcribed: boolean;
}

/** Go's `driver.Request`. */
export interface ServerRequest {
  id: number;
  method: string;
  params: Fields;
}
