// Notices a field that is replaced while the user types in it, and takes the focus with it.

import { contentOf } from "./edits.ts";
import type { Survey } from "./survey.ts";
import type { View } from "./types.ts";

const TYPED =
  "textarea, input:is(:not([type]), [type=text], [type=search], [type=email], [type=url], [type=tel], [type=number])";

/** With these keys the user has done with a field. */
const LEAVING = new Set(["Enter", "Tab", "Escape"]);

export class Typing {
  readonly #win: View;
  #last: { field: Element; text: string } | undefined;

  constructor(win: View) {
    this.#win = win;
    const noteInput = (event: Event) => {
      const [field] = event.composedPath();
      const isTyped = field instanceof win.Element && field.matches(TYPED);
      this.#last = isTyped ? { field, text: contentOf(field) } : undefined;
    };
    win.addEventListener("input", noteInput, true);
    win.addEventListener("pointerdown", () => this.#forget(), true);
    win.addEventListener("keydown", ({ key }) => LEAVING.has(key) && this.#forget(), true);
  }

  /** Whether a copy has taken the place of the field that is being typed in, and nothing has the focus. */
  wasCutOff({ boxes }: Survey): boolean {
    const { activeElement, body } = this.#win.document;
    if (!this.#last?.text || this.#last.field.isConnected || activeElement !== body) return false;
    const { text } = this.#last;
    return boxes.some(({ element, visible }) => visible && element.matches(TYPED) && contentOf(element) === text);
  }

  #forget(): void {
    this.#last = undefined;
  }
}
