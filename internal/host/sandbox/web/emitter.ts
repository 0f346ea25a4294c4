/** Delivers named events, each with its own type of value, to any number of listeners. */
export class Emitter<Events> {
  readonly #listeners: { [Name in keyof Events]?: ((value: Events[Name]) => void)[] } = {};

  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): void {
    this.#listeners[name] = [...(this.#listeners[name] ?? []), listener];
  }

  protected emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const listener of this.#listeners[name] ?? []) listener(value);
  }
}
