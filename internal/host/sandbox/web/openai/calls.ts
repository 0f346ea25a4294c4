// The functions of window.openai, each as its standard request.

import { type Fields, isFields, STAND_IN_PREFIX } from "../protocol.ts";

/** The layer's end of the line to the host. */
export interface Line {
  request(method: string, params: Fields): Promise<Fields>;
  notify(method: string, params: Fields): Promise<void>;
  /** Changes some values of window.openai, and tells the view. */
  set(values: Fields): void;
}

export function callsOver(line: Line) {
  /** For what only a real host can do. The host is told, so that it can say that the answer was made up. */
  const standIn = async <T>(name: string, params: unknown, answer: T): Promise<T> => {
    await line.request(STAND_IN_PREFIX + name, isFields(params) ? params : {});
    return answer;
  };
  return {
    async callTool(name: string, args?: Fields | null) {
      const result = await line.request("tools/call", { name, arguments: args ?? {} });
      const blocks = Array.isArray(result.content) ? result.content : [];
      return { result: blocks.flatMap((block) => block?.text ?? []).join("\n"), meta: result._meta, ...result };
    },
    async sendFollowUpMessage(options?: { prompt: string }) {
      await line.request("ui/message", { role: "user", content: [{ type: "text", text: options?.prompt }] });
    },
    async setWidgetState(state: unknown) {
      const saved: unknown = JSON.parse(JSON.stringify(state ?? null));
      line.set({ widgetState: saved });
      await Promise.all([
        line.request("ui/set-view-state", { state: saved }),
        line.request("ui/update-model-context", modelContextOf(saved)),
      ]);
    },
    requestDisplayMode: (options?: { mode: string }) =>
      line.request("ui/request-display-mode", { mode: options?.mode }),
    notifyIntrinsicHeight: (size?: number | { height: number }) =>
      line.notify("ui/notifications/size-changed", { height: typeof size === "object" ? size.height : size }),
    async openExternal(options?: { href: string }) {
      await line.request("ui/open-link", { url: options?.href });
    },
    requestClose: () => line.notify("ui/notifications/request-teardown", {}),
    async setOpenInAppUrl() {}, // it only changes a button of the host's
    requestModal: (options?: Fields) => standIn("requestModal", options, undefined),
    uploadFile: (file?: File) => standIn("uploadFile", { name: file?.name }, { fileId: "file_stand_in" }),
    selectFiles: () => standIn("selectFiles", {}, []),
    getFileDownloadUrl: (file?: Fields) => standIn("getFileDownloadUrl", file, { downloadUrl: "data:," }),
  };
}

/** The model is given all of a state, unless that is split into what is for the model and what is not. */
export function modelContextOf(state: unknown): Fields {
  const isSplit = isFields(state) && ("modelContent" in state || "privateContent" in state);
  const told = isSplit ? state.modelContent : state;
  if (told === null || told === undefined) return { content: [] };
  return { content: [{ type: "text", text: typeof told === "string" ? told : JSON.stringify(told) }] };
}
