// Moves a view through time for lint, and tells when it has come to rest.

import { Clock, FRAME } from "./clock.ts";
import { spy } from "./spy.ts";
import type { Tree } from "./tree.ts";
import type { Questions } from "./types.ts";

/** How long timers may run on end, in real milliseconds, so that costly ones are not taken for a hang. */
const SLICE = 1000;

/** How long to wait for a frame, in milliseconds. The browser paints none for a frame that is out of sight. */
const FRAME_TIMEOUT = 500;

/** Taken before any view runs, since an adapter for another protocol replaces `parent.postMessage`. */
const postToSelf = postMessage.bind(window);

export class Pace {
  readonly #tree: Tree;
  readonly #clock: Clock;
  readonly #turns: (() => void)[] = [];
  #active = true;
  #requests = 0;

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#clock = new Clock(tree.win);
    addEventListener("message", ({ source, data }) => {
      if (source === window) return this.#turns.shift()?.();
      if (source !== tree.win) return;
      if (data?.method && data.id !== undefined) this.#requests++;
      this.stir();
    });
    // React and others schedule their work through a message channel, and change nothing until it is done.
    spy(tree.win.MessagePort.prototype, "postMessage", () => this.stir());
  }

  /** Notes that the view did something. */
  stir(): void {
    this.#active = true;
  }

  /** Notes that a click is coming. */
  mark(): void {
    this.#clock.mark();
    this.stir();
  }

  /** Lets one frame pass, and says whether the view did anything since the last. */
  async frame(): Promise<boolean> {
    await this.advance({ until: this.#clock.elapsed + FRAME, background: false });
    this.#endAnimations();
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, FRAME_TIMEOUT);
    });
    // Observers of size run after the frame's callbacks, and may set a timer or send a message.
    await this.#turn();
    await this.advance({ until: this.#clock.elapsed + FRAME, background: false });
    await this.#turn();
    const active = this.#active;
    this.#active = false;
    return active;
  }

  async advance({ until, background }: Questions["advance"][0]): Promise<boolean> {
    const [start, requests] = [performance.now(), this.#requests];
    let [deadline, ran] = [until, false];
    while (performance.now() - start < SLICE && (await this.#clock.step(deadline, background, () => this.#turn()))) {
      ran = true;
      // A request must get its answer before time runs on, or it would time out.
      if (this.#requests > requests) deadline = Math.min(deadline, this.#clock.elapsed + FRAME);
    }
    return ran;
  }

  /** Waits until every message that the view has posted so far has been relayed. */
  #turn(): Promise<void> {
    return new Promise((resolve) => {
      this.#turns.push(resolve);
      postToSelf(null, location.origin);
    });
  }

  /** Jumps each animation to its end, or holds it at its start if it has none. */
  #endAnimations(): void {
    for (const animation of this.#tree.animations()) {
      if (animation.playState !== "running" || animation.timeline !== this.#tree.win.document.timeline) continue;
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate !== 0) {
        animation.finish();
        this.stir();
      } else {
        animation.pause();
        animation.currentTime = 0;
      }
    }
  }
}
