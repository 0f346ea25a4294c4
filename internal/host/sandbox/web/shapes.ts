// The params that each message from a view must have. A message that fails here fails the SDK's schemas too.

import { isFields } from "./protocol.ts";

/** Says what is wrong with the value at a path, if anything is. */
type Shape = (value: unknown, path: string) => string | undefined;

function typeName(value: unknown): string {
  if (value === null || Number.isNaN(value)) return String(value);
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

function must(wanted: string, test: (value: unknown) => boolean): Shape {
  return (value, path) => {
    if (test(value)) return undefined;
    return value === undefined ? `${path} is missing` : `${path} must be ${wanted}, not ${typeName(value)}`;
  };
}

function optional(shape: Shape): Shape {
  return (value, path) => (value === undefined ? undefined : shape(value, path));
}

function oneOf(...choices: string[]): Shape {
  const wanted = choices.map((choice) => `"${choice}"`).join(" or ");
  return (value, path) => (choices.includes(value as string) ? undefined : `${path} must be ${wanted}`);
}

function arrayOf(item: Shape): Shape {
  return (value, path) =>
    Array.isArray(value)
      ? value.map((each, index) => item(each, `${path}[${index}]`)).find(Boolean)
      : must("an array", Array.isArray)(value, path);
}

function object(keys: Record<string, Shape> = {}): Shape {
  return (value, path) =>
    isFields(value)
      ? Object.entries(keys)
          .map(([key, shape]) => shape(value[key], `${path}.${key}`))
          .find(Boolean)
      : must("an object", isFields)(value, path);
}

const string = must("a string", (value) => typeof value === "string");
const number = must("a number", Number.isFinite);
const mode = oneOf("inline", "fullscreen", "pip");

const BLOCKS: Record<string, Shape> = {
  text: object({ text: string }),
  image: object({ data: string, mimeType: string }),
  audio: object({ data: string, mimeType: string }),
  resource: object({ resource: object({ uri: string }) }),
  resource_link: object({ uri: string, name: string }),
};

function blocks(...types: string[]): Shape {
  const tagged = object({ type: oneOf(...types) });
  return arrayOf((value, path) => tagged(value, path) ?? BLOCKS[(value as { type: string }).type]?.(value, path));
}

const content = blocks(...Object.keys(BLOCKS));
const nothing = optional(object());

const REQUESTS: Record<string, Shape> = {
  "ui/initialize": object({
    appInfo: object({ name: string, version: string }),
    appCapabilities: object({ availableDisplayModes: optional(arrayOf(mode)), tools: optional(object()) }),
    protocolVersion: string,
  }),
  "ui/open-link": object({ url: string }),
  "ui/message": object({ role: oneOf("user"), content }),
  "ui/update-model-context": object({ content: optional(content), structuredContent: optional(object()) }),
  "ui/set-view-state": object({ state: must("an object or null", (value) => value === null || isFields(value)) }),
  "ui/request-display-mode": object({ mode }),
  "ui/download-file": object({ contents: blocks("resource", "resource_link") }),
  "tools/call": object({ name: string, arguments: optional(object()) }),
  "tools/list": nothing,
  "resources/read": object({ uri: string }),
  "resources/list": nothing,
  "resources/templates/list": nothing,
  "prompts/list": nothing,
  "sampling/createMessage": object({ messages: arrayOf(object({ role: string })), maxTokens: number }),
  ping: nothing,
};

const NOTIFICATIONS: Record<string, Shape> = {
  "ui/notifications/initialized": nothing,
  "ui/notifications/size-changed": object({ width: optional(number), height: optional(number) }),
  "ui/notifications/request-teardown": nothing,
  "notifications/message": object({
    level: oneOf("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"),
    logger: optional(string),
  }),
  "notifications/cancelled": object(),
  "notifications/progress": object(),
  "notifications/tools/list_changed": nothing,
};

/** Whether a view sends a method as a request or as a notification, or undefined if the protocol lacks it. */
export function kindOf(method: string): "request" | "notification" | undefined {
  if (Object.hasOwn(REQUESTS, method)) return "request";
  return Object.hasOwn(NOTIFICATIONS, method) ? "notification" : undefined;
}

/** Says what is wrong with the params of a known method, if anything is. */
export function flawIn(method: string, params: unknown): string | undefined {
  return (REQUESTS[method] ?? NOTIFICATIONS[method])?.(params, "params");
}
