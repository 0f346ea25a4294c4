// Values that outlast a reload of the tab, but not the mcpapp process.

import { token } from "./api.ts";
import { Value } from "./value.ts";

export class Stored<T> extends Value<T> {
  constructor(name: string, initial: T) {
    const key = `${token} ${name}`;
    super(JSON.parse(sessionStorage.getItem(key) ?? "null") ?? initial);
    this.watch((value) => {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        sessionStorage.removeItem(key); // it is past the browser's quota, and an older one must not come back
      }
    });
  }
}
