// What a host tells a view about itself and the box that the view is in.

import {
  type DisplayMode,
  type Fields,
  isFields,
  MAX_STATE_BYTES,
  PROTOCOL_VERSION,
  type Theme,
  type Tool,
  withoutNulls,
} from "./protocol.ts";
import { styleVariables } from "./styles.ts";
import type { Frame, OptionalRequest, Traits } from "./types.gen.ts";

/** The circumstances that may change while a view is shown. */
export interface Environment {
  theme: Theme;
  width: number;
  /** A fixed height, which the view must fill. Without one the frame follows the view's reports. */
  height?: number | undefined;
  /** The cap on those reports. Without one there is none. */
  maxHeight?: number | undefined;
  displayMode?: DisplayMode;
  locale?: string;
  timeZone?: string;
  platform?: "web" | "desktop" | "mobile";
  safeAreaInsets?: { top: number; right: number; bottom: number; left: number } | undefined;
}

/** The part of `hostContext` that follows from an environment. */
export function contextOf(environment: Environment): Fields {
  const { theme, width, height, maxHeight, platform = "web" } = environment;
  const vertical = height === undefined ? (maxHeight === undefined ? {} : { maxHeight }) : { height };
  return {
    theme,
    displayMode: environment.displayMode ?? "inline",
    containerDimensions: { width, ...vertical },
    locale: environment.locale ?? "en-US",
    timeZone: environment.timeZone ?? "UTC",
    platform,
    deviceCapabilities: { touch: platform === "mobile", hover: platform !== "mobile" },
    safeAreaInsets: environment.safeAreaInsets ?? { top: 0, right: 0, bottom: 0, left: 0 },
  };
}

/** The top-level fields that differ, each whole: a view merges no deeper than that. */
export function changesBetween(before: Fields, after: Fields): Fields {
  const changed = Object.entries(after).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
  return Object.fromEntries(changed);
}

const BLOCK_TYPES = ["text", "image", "audio", "resource", "resource_link"];

function modalities(types = BLOCK_TYPES): Fields {
  return Object.fromEntries(types.map((type) => [type === "resource_link" ? "resourceLink" : type, {}]));
}

/** How a host announces the requests that it need not offer. */
function capabilitiesOf(host: Traits): Fields {
  const capabilities: [OptionalRequest, Fields][] = [
    ["ui/open-link", { openLinks: {} }],
    ["ui/download-file", { downloadFile: {} }],
    ["ui/message", { message: modalities(host.messageTypes) }],
    ["ui/update-model-context", { updateModelContext: { ...modalities(host.contextTypes), structuredContent: {} } }],
    ["ui/set-view-state", { viewState: { maxBytes: MAX_STATE_BYTES } }],
    ["sampling/createMessage", { sampling: {} }],
  ];
  const announced = capabilities.filter(
    ([method]) => !(method in host.refusals) && !host.unannounced?.includes(method),
  );
  return Object.assign({}, ...announced.map(([, capability]) => capability));
}

/** The result of `ui/initialize`. */
export function greeting(
  { host, csp, permissions }: Frame,
  context: Fields,
  viewState: Fields | null,
  tool?: Tool,
): Fields {
  const capabilities = capabilitiesOf(host);
  const hostContext = Object.entries({
    ...context,
    styles: { variables: styleVariables() },
    availableDisplayModes: host.displayModes,
    userAgent: `mcpapp/${host.version} (${host.name})`,
    // What a view has saved through window.openai may be of any type.
    ...("viewState" in capabilities && { viewState: isFields(viewState) ? viewState : null }),
    // The SDK drops the whole greeting over a tool with no input schema.
    ...(tool && {
      toolInfo: { tool: { ...withoutNulls(tool), inputSchema: { ...tool.inputSchema, type: "object" } } },
    }),
  });
  return {
    protocolVersion: PROTOCOL_VERSION,
    hostInfo: { name: "mcpapp", version: host.version },
    hostCapabilities: {
      logging: {},
      serverTools: { listChanged: true },
      serverResources: { listChanged: true },
      sandbox: { csp, permissions },
      ...capabilities,
    },
    hostContext: Object.fromEntries(hostContext.filter(([key]) => !host.untold?.includes(key))),
  };
}
