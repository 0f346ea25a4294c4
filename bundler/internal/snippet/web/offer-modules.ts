/** Publishes a page's modules, bundled together but not yet run, for load-module.ts. */
export default (key: string, modules: (() => Promise<unknown>)[]) => {
  Reflect.set(globalThis, Symbol.for(key), modules);
  dispatchEvent(new Event(key));
};
