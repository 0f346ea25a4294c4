// @ts-check

/** @typedef {{ message: string, help?: string, file?: string, line?: number, column?: number, missing?: string }} Problem */

/** An error that is already in the form that the Go side reads. */
export class Failure extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/**
 * Describes an error or a warning of PostCSS, Svelte, Vue or Node, each of which gives a position in its own way.
 * @param {any} error
 * @returns {Problem}
 */
export function problemOf(error) {
  if (error instanceof Failure) return error.problem;
  const message = String(error?.reason ?? error?.text ?? error?.message ?? error).replace(/\nRequire stack:.*/s, "");
  const missing = /^Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^']*)?'/.exec(message)?.[1];
  if (missing) return { message: `the package ${missing} is not installed`, missing };
  if (error?.start?.line) return { message, line: error.start.line, column: error.start.column + 1 };
  const { line, column } = error?.loc?.start ?? error ?? {};
  return Number.isInteger(line) ? { message, file: error.file, line, column } : { message };
}

/**
 * Refuses a block in a language that would need a preprocessor.
 * @param {string} tag
 * @param {string} lang
 * @param {number} line
 */
export function unsupported(tag, lang, line) {
  const help = `write plain ${tag === "style" ? "CSS" : "HTML"}, or keep your own bundler with "build" in mcpapp.json`;
  return new Failure({ message: `<${tag} lang="${lang}"> is not supported`, help, line, column: 1 });
}
