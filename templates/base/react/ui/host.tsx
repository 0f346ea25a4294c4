// What every view does: wait for the tool's result, then show it or say what went wrong.

import {
  type App,
  type McpUiHostContext,
  useApp,
  useHostStyles,
  useViewState as useHostViewState,
} from "@modelcontextprotocol/ext-apps/react";
import { type ComponentType, createContext, use, useEffect, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { dataOf, messageOf } from "./result.ts";

interface Host {
  app: App;
  /** Sets one named part of what the model knows about this view. No text removes the part. */
  setContext(part: string, text?: string): void;
}

const HostContext = createContext<Host | null>(null);

export function useHost(): Host {
  const host = use(HostContext);
  if (!host) throw new Error("useHost is for components under mount().");
  return host;
}

/** Keeps text in the model's context for as long as the component is on the page. */
export function useModelContext(part: string, text: string | undefined): void {
  const { setContext } = useHost();
  useEffect(() => setContext(part, text), [setContext, part, text]);
  useEffect(() => () => setContext(part), [setContext, part]);
}

/**
 * Like useState, but the host keeps the state for when the chat is reopened, if it offers to. The model never sees it,
 * and an older version of the view may have saved it. Call this in one component only: each save replaces the last.
 */
export function useViewState<State extends Record<string, unknown>>(initial: State) {
  return useHostViewState(useHost().app, initial, { debounceMs: 0 });
}

export function ErrorMessage({ error }: { error: unknown }) {
  return (
    <p className="error" role="alert">
      {messageOf(error)}
    </p>
  );
}

/** Connects to the host and shows View, with the tool's data, as `read` finds it, as its props. */
export function mount<Data extends object>(name: string, View: ComponentType<Data>, read = dataOf<Data>): void {
  const main = document.querySelector("main");
  if (!main) return;
  const root = createRoot(main, {
    // React empties the page when a component throws.
    onUncaughtError(error) {
      reportError(error);
      root.render(<ErrorMessage error={error} />);
    },
  });
  root.render(<Connected name={name} View={View} read={read} />);
}

interface ConnectedProps<Data> {
  name: string;
  View: ComponentType<Data>;
  read: typeof dataOf<Data>;
}

function Connected<Data extends object>({ name, View, read }: ConnectedProps<Data>) {
  const [outcome, setOutcome] = useState<{ data?: Data; error?: unknown }>({});
  const [results, setResults] = useState(0);
  const { app, error } = useApp({
    appInfo: { name, version: "0.1.0" },
    // The server declares the same display modes. Older hosts read them only here.
    capabilities: { availableDisplayModes: ["inline"] },
    // The result may come right after the handshake, and is never sent again: listen before connecting.
    onAppCreated(app) {
      app.ontoolresult = (result) => {
        setResults((count) => count + 1);
        try {
          setOutcome({ data: read(result) });
        } catch (error) {
          setOutcome({ error });
        }
      };
      app.ontoolcancelled = () => setOutcome({ error: "The request was cancelled." });
      app.onhostcontextchanged = applySafeArea;
      app.onteardown = () => {
        // Unmounting the view takes its parts out of the model's context, while the host still listens.
        flushSync(() => setOutcome({}));
        return {};
      };
      // The SDK catches what these handlers throw, and says nothing of it anywhere else.
      app.onerror = console.error;
    },
  });
  useHostStyles(app, app?.getHostContext());
  useEffect(() => applySafeArea(app?.getHostContext()), [app]);
  const host = useMemo(() => app && createHost(app), [app]);

  if (error || outcome.error) return <ErrorMessage error={error ?? outcome.error} />;
  if (!host || !outcome.data) {
    return (
      <p className="muted" role="status">
        Loading…
      </p>
    );
  }
  return (
    <HostContext value={host}>
      <View key={results} {...outcome.data} />
    </HostContext>
  );
}

function applySafeArea({ safeAreaInsets: safe }: McpUiHostContext = {}): void {
  if (safe) document.documentElement.style.padding = `${safe.top}px ${safe.right}px ${safe.bottom}px ${safe.left}px`;
}

function createHost(app: App): Host {
  const context = new Map<string, string>();
  return {
    app,
    setContext(part, text) {
      if (context.get(part) === text) return;
      if (text) context.set(part, text);
      else context.delete(part);
      // Each update replaces the last, so every one carries all the parts.
      const content = [...context.values()].map((text) => ({ type: "text" as const, text }));
      // Some hosts take no context. The view works without it.
      app.updateModelContext({ content }).catch(console.warn);
    },
  };
}
