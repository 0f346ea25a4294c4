/**
 * Wraps Worker or SharedWorker to start bundled scripts, whose URLs carry `mark`, as classic workers.
 * They have no imports left, and a module worker cannot start from a blob on an opaque origin.
 */
export default (Base: typeof Worker, mark: string) =>
  class extends Base {
    constructor(url: string | URL, options?: WorkerOptions) {
      const isModule = options?.type === "module" && `${url}`.includes(mark);
      super(url, isModule ? { ...options, type: "classic" } : options);
    }
  };
