#!/usr/bin/env node
// Runs the binary from this platform's package, as if it had been started directly.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const CANNOT_RUN = 2;
const isWindows = process.platform === "win32";

/** @type {(message: string, help: string) => never} */
const fail = (message, help) => {
  console.error(`error: ${message}\n  help: ${help}`);
  process.exit(CANNOT_RUN);
};

/** @returns {string} */
function findBinary() {
  const name = `mcpapp-${process.platform}-${process.arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/mcpapp${isWindows ? ".exe" : ""}`);
  } catch {
    return fail(
      `the package ${name}, which holds the binary, is not installed`,
      "install mcpapp again on this machine, with optional dependencies allowed",
    );
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });

// The launcher waits while the binary cleans up. On Windows the console has already
// passed Ctrl-C on, and kill() would end the binary outright.
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => isWindows || child.kill(signal));
}
child.on("error", (error) => fail(`cannot start mcpapp: ${error.message}`, "install mcpapp again"));
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
