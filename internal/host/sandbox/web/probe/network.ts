// Notices what a view loads, what the host's policy blocks, and what data the network brings.

import type { LoadRequest } from "../types.gen.ts";
import { codeAt } from "./faults.ts";
import { intercept, spy } from "./spy.ts";
import type { Emit, View } from "./types.ts";

/** How much of a response is compared with the screen, in characters. */
const MAX_BODY = 1 << 20;

/** How many different requests are reported. A map loads hundreds of tiles, and they all say the same. */
const MAX_REQUESTS = 200;

const DIRECTIVES: Record<string, string> = {
  script: "script-src",
  link: "style-src",
  img: "img-src",
  image: "img-src",
  input: "img-src",
  css: "img-src",
  video: "media-src",
  audio: "media-src",
  track: "media-src",
  iframe: "frame-src",
};

export class Network {
  readonly #emit: Emit;
  readonly #seen = new Set<string>();
  readonly #observer: PerformanceObserver;
  #reading = 0;

  constructor(win: View, emit: Emit) {
    this.#emit = emit;
    win.addEventListener("securitypolicyviolation", (violation) => this.#blocked(violation), true);
    win.addEventListener(
      "error",
      ({ target }) => target instanceof win.HTMLScriptElement && this.#failed(target),
      true,
    );
    this.#observer = new win.PerformanceObserver((entries) => this.#loaded(entries.getEntries()));
    this.#observer.observe({ type: "resource" });
    this.#watchFetch(win);
    spy(win.XMLHttpRequest.prototype, "send", (_, request) => {
      request.addEventListener("load", () => {
        const isText = request.responseType === "" || request.responseType === "text";
        this.#received(request.responseURL, isText ? request.responseText : JSON.stringify(request.response));
      });
    });
    for (const name of ["WebSocket", "EventSource"] as const) this.#watchStreams(win, name);
  }

  /** Whether a response is still being read. */
  get busy(): boolean {
    return this.#reading > 0;
  }

  /** Reports the loads that the browser would otherwise mention only when it is idle. */
  flush(): void {
    this.#loaded(this.#observer.takeRecords());
  }

  #blocked(violation: SecurityPolicyViolationEvent): void {
    const directive = violation.effectiveDirective.replace(/-(elem|attr)$/, "");
    const code = codeAt(violation.sourceFile, violation.lineNumber, violation.columnNumber);
    this.#report({ url: violation.blockedURI, directive, blocked: true, ...code });
  }

  #failed({ src }: HTMLScriptElement): void {
    if (src) this.#report({ url: src, directive: "script-src", failed: true });
  }

  #loaded(entries: PerformanceEntryList): void {
    for (const { name, initiatorType } of entries as PerformanceResourceTiming[]) {
      this.#report({ url: name, directive: DIRECTIVES[initiatorType] ?? "connect-src" });
    }
  }

  #report(request: LoadRequest): void {
    const url = request.url.startsWith(`${location.origin}/`) ? request.url.slice(location.origin.length) : request.url;
    const key = JSON.stringify(request);
    if (this.#seen.has(key) || this.#seen.size >= MAX_REQUESTS * (request.blocked ? 2 : 1)) return;
    this.#seen.add(key);
    this.#emit({ type: "request", request: { ...request, url } });
  }

  #received(url: string, body: unknown): void {
    if (typeof body !== "string" || !/^(http|ws)s?:/.test(url)) return;
    this.#emit({ type: "response", url, body: body.slice(0, MAX_BODY) });
  }

  #watchFetch(win: View): void {
    intercept(win, "fetch", async (proceed) => {
      const response = await proceed();
      const type = response.headers.get("content-type") ?? "";
      if (response.ok && /json|text\/(plain|csv|markdown|tab)|[/+]xml/.test(type) && !type.includes("svg")) {
        void this.#read(response.clone());
      }
      return response;
    });
  }

  async #read(response: Response): Promise<void> {
    this.#reading++;
    this.#received(response.url, await response.text().catch(() => undefined));
    this.#reading--;
  }

  #watchStreams(win: View, name: "WebSocket" | "EventSource"): void {
    const watched = new Proxy(win[name], {
      construct: (target, args, subclass) => {
        const stream: EventSource = Reflect.construct(target, args, subclass);
        this.#report({ url: stream.url, directive: "connect-src" });
        stream.addEventListener("message", ({ data }) => this.#received(stream.url, data));
        return stream;
      },
    });
    Object.assign(win, { [name]: watched });
  }
}
