// The sandbox proxy: the outer frame, on an origin of its own, that holds a view and relays its messages.
// The view's frame is filled by document.write, so it inherits this page's origin and Content Security Policy.

import type { Start } from "./openai/globals.ts";
import { OpenAILayer } from "./openai/layer.ts";
import { attachProbe, type Probe, type ProbeOptions, type ProbeRequest } from "./probe/index.ts";
import {
  type Fields,
  isMessage,
  isSandboxMessage,
  messageOf,
  PROBE_EVENT,
  PROBE_REPLY,
  PROBE_REQUEST,
  PROXY_READY,
  PROXY_RESET,
  RESOURCE_READY,
} from "./protocol.ts";

interface View {
  window: Window;
  probe: Probe;
  layer: OpenAILayer | undefined;
}

const hostOrigin = document.documentElement.dataset.hostOrigin ?? "";
const { postMessage: ownPostMessage } = window;
let view: View | undefined;
let systemTheme: unknown;

function tellHost(method: string, params: Fields): void {
  parent.postMessage({ jsonrpc: "2.0", method, params }, hostOrigin);
}

/** A frame is transparent only while its colour scheme is that of the page around it. */
function followTheme({ theme }: Fields = {}): void {
  const scheme = systemTheme ?? theme;
  if (typeof scheme === "string") document.documentElement.style.colorScheme = scheme;
}

function load(resource: Fields): void {
  systemTheme = resource.systemTheme;
  followTheme(resource);
  const iframe = Object.assign(document.createElement("iframe"), {
    title: "View content",
    sandbox: resource.sandbox,
    allow: resource.allow,
  });
  document.body.append(iframe);
  const inner = iframe.contentWindow as Window & typeof globalThis;
  // Opening a document erases its window's listeners, so the probe comes after that, and before any of the view.
  inner.document.open();
  const probe = attachProbe(
    inner,
    String(resource.html),
    (event) => iframe.isConnected && tellHost(PROBE_EVENT, { event }),
    resource.probe as ProbeOptions,
  );
  const layer = resource.openAI ? new OpenAILayer(inner, resource.openAI as Start) : undefined;
  view = { window: inner, probe, layer }; // now, since the layer speaks as soon as a script uses it
  inner.document.write(String(resource.html));
  inner.document.close();
}

function reset(): void {
  view = undefined;
  window.postMessage = ownPostMessage; // a view may have put its own in front, which dies with it
  document.body.replaceChildren();
  tellHost(PROXY_READY, {});
}

async function answerProbe({ ticket, request }: Fields = {}): Promise<void> {
  try {
    tellHost(PROBE_REPLY, { ticket, reply: await view?.probe(request as ProbeRequest) });
  } catch (error) {
    tellHost(PROBE_REPLY, { ticket, error: messageOf(error) });
  }
}

function fromHost(data: unknown): void {
  if (!isMessage(data)) return;
  if (data.method === RESOURCE_READY && !view) load(data.params ?? {});
  else if (data.method === PROXY_RESET) reset();
  else if (data.method === PROBE_REQUEST) void answerProbe(data.params);
  if (isSandboxMessage(data)) return;
  if (data.method === "ui/notifications/host-context-changed") followTheme(data.params);
  if (view?.layer?.fromHost(data) !== false) view?.window.postMessage(data, location.origin);
}

addEventListener("message", ({ source, origin, data, isTrusted }) => {
  if (source === parent && origin === hostOrigin) fromHost(data);
  // Whatever the view posts is relayed, well formed or not, so that the host can say what is wrong with it.
  else if (source === view?.window && origin === location.origin && !isSandboxMessage(data)) {
    parent.postMessage(data, hostOrigin);
    if (isTrusted && isMessage(data)) view.layer?.fromView(data);
  }
});

tellHost(PROXY_READY, {});
