// The host's end of the line to one proxy: source checks, JSON-RPC bookkeeping and the transcript.

import {
  type Fields,
  isMessage,
  isSandboxMessage,
  type Message,
  PROBE_EVENT,
  PROBE_REPLY,
  PROBE_REQUEST,
  PROXY_READY,
  type RequestId,
  RpcError,
} from "./protocol.ts";
import type { Entry, Fault } from "./transcript.ts";

export type Call = Message & { method: string };

export interface Listener {
  proxyReady(): void;
  /** A request or notification from the view. The listener passes its entry to `record` once it has a verdict. */
  call(message: Call, entry: Entry): void;
  record(entry: Entry): void;
  probeEvent(event: unknown): void;
}

interface Pending extends PromiseWithResolvers<unknown> {
  entry?: Entry;
}

export class Channel {
  readonly #iframe: HTMLIFrameElement;
  readonly #origin: string;
  readonly #listener: Listener;
  readonly #closed = new AbortController();
  readonly #requests = new Map<unknown, Pending>();
  readonly #probes = new Map<unknown, Pending>();
  #lastId = 0;
  #isOpen = false;

  constructor(iframe: HTMLIFrameElement, origin: string, listener: Listener) {
    this.#iframe = iframe;
    this.#origin = origin;
    this.#listener = listener;
    addEventListener("message", (event) => this.#receive(event), { signal: this.#closed.signal });
  }

  /** Sends a message that is for the proxy itself, and so is left out of the transcript. */
  tellProxy(method: string, params: Fields): void {
    this.#post({ jsonrpc: "2.0", method, params });
  }

  probe(request: unknown): Promise<unknown> {
    const ticket = ++this.#lastId;
    this.tellProxy(PROBE_REQUEST, { ticket, request });
    return this.#await(this.#probes, ticket);
  }

  notify(method: string, params: Fields): void {
    this.#send({ jsonrpc: "2.0", method, params }, { kind: "notification", method });
  }

  request(method: string, params: Fields): Promise<unknown> {
    const id = ++this.#lastId;
    return this.#await(
      this.#requests,
      id,
      this.#send({ jsonrpc: "2.0", id, method, params }, { kind: "request", method }),
    );
  }

  respond(id: RequestId, request: Entry, outcome: Pick<Message, "result" | "error">): void {
    this.#send({ jsonrpc: "2.0", id, ...outcome }, { kind: "response", method: request.method, request });
  }

  close(): void {
    this.#closed.abort();
    for (const pending of [...this.#requests.values(), ...this.#probes.values()]) {
      pending.reject(new Error("the view was closed"));
    }
  }

  #await(table: Map<unknown, Pending>, id: number, entry?: Entry): Promise<unknown> {
    if (this.#closed.signal.aborted) return Promise.reject(new Error("the view was closed"));
    const pending = { ...Promise.withResolvers<unknown>(), entry };
    table.set(id, pending);
    return pending.promise.finally(() => table.delete(id));
  }

  #post(message: Message): void {
    this.#iframe.contentWindow?.postMessage(message, this.#origin);
  }

  #send(message: Message, about: Pick<Entry, "kind" | "method" | "request">): Entry | undefined {
    if (this.#closed.signal.aborted) return undefined;
    this.#post(message);
    const entry: Entry = { time: performance.now(), from: "host", message, ...about };
    this.#listener.record(entry);
    return entry;
  }

  #receive({ source, origin, data }: MessageEvent): void {
    const proxy = this.#iframe.contentWindow;
    if (!proxy || !source || origin !== this.#origin) return;
    if (!this.#isOpen) {
      // Anything before the proxy is ready comes from a view that has vacated the frame.
      this.#isOpen = source === proxy && isMessage(data) && data.method === PROXY_READY;
      if (this.#isOpen) this.#listener.proxyReady();
    } else if (source === proxy) {
      if (isSandboxMessage(data)) this.#fromProxy(data);
      else this.#fromView(data);
    } else if ((source as Window).parent === proxy) {
      this.#reject(data, {
        kind: "wrong-window",
        reason: "it was posted to window.top; a view posts to window.parent",
      });
    }
  }

  #fromProxy({ method, params = {} }: Message): void {
    if (method === PROBE_EVENT) this.#listener.probeEvent(params.event);
    else if (method === PROBE_REPLY) {
      const pending = this.#probes.get(params.ticket);
      if (typeof params.error === "string") pending?.reject(new Error(params.error));
      else pending?.resolve(params.reply);
    }
  }

  #fromView(data: unknown): void {
    if (!isMessage(data)) {
      const what = typeof data === "string" ? "a string" : 'not an object with "jsonrpc": "2.0" and a method or an id';
      this.#reject(data, { kind: "not-json-rpc", reason: `a message must be a JSON-RPC object, and this is ${what}` });
    } else if (data.method === undefined) {
      this.#settle(data);
    } else {
      const kind = data.id === undefined ? "notification" : "request";
      this.#listener.call(data as Call, arrival(data, { kind, method: data.method }));
    }
  }

  #settle(response: Message): void {
    const pending = this.#requests.get(response.id);
    const request = pending?.entry;
    this.#listener.record(arrival(response, { kind: "response", method: request?.method ?? "", request }));
    if (response.error) pending?.reject(new RpcError(response.error.code, response.error.message));
    else pending?.resolve(response.result);
  }

  #reject(data: unknown, fault: Fault): void {
    const method = isMessage(data) ? (data.method ?? "") : "";
    this.#listener.record(arrival(data, { kind: "other", method, fault }));
  }
}

function arrival(message: unknown, about: Omit<Entry, "time" | "from" | "message">): Entry {
  return { time: performance.now(), from: "view", message, ...about };
}
