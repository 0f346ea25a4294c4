// One WebSocket to the mcpapp process. It carries updates, and any number of questions at once.

import type { Notice, Problem, Question, Update } from "./types.gen.ts";

/** An error that comes with diagnostics. */
export class Failure extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(problems.map((problem) => problem.message).join("\n"));
    this.problems = problems;
  }
}

const STOPPED = "mcpapp preview has stopped";

export class Socket {
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #socket: WebSocket | undefined;
  #lastId = 0;

  /** Connects, and passes on updates. Resolves when the process has ended. */
  listen(url: string, receive: (update: Update) => void): Promise<void> {
    const socket = new WebSocket(url);
    this.#socket = socket;
    socket.addEventListener("message", ({ data }) => {
      const { update, id = 0, answer, problems }: Notice = JSON.parse(data);
      if (update) receive(update);
      else if (problems) this.#waiting.get(id)?.reject(new Failure(problems));
      else this.#waiting.get(id)?.resolve(answer);
    });
    return new Promise((resolve) =>
      socket.addEventListener("close", () => {
        for (const { reject } of this.#waiting.values()) reject(new Error(STOPPED));
        resolve();
      }),
    );
  }

  /** The signal withdraws the question. */
  async ask<Answer>(endpoint: string, body: object, signal?: AbortSignal): Promise<Answer> {
    signal?.throwIfAborted();
    if (this.#socket?.readyState !== WebSocket.OPEN) throw new Error(STOPPED);
    const id = ++this.#lastId;
    const answer = Promise.withResolvers<unknown>();
    const withdraw = () => {
      this.#send({ id });
      answer.reject(signal?.reason);
    };
    this.#send({ id, endpoint, body });
    this.#waiting.set(id, answer);
    signal?.addEventListener("abort", withdraw);
    try {
      return (await answer.promise) as Answer;
    } finally {
      this.#waiting.delete(id);
      signal?.removeEventListener("abort", withdraw);
    }
  }

  #send(question: Question): void {
    this.#socket?.send(JSON.stringify(question));
  }
}
