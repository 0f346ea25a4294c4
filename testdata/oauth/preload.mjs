// Loaded before the conformance suite, to keep its servers on loopback and let it start under Node.js 20.
import fs from "node:fs";
import { register } from "node:module";
import { Server } from "node:net";

// The suite reads a server's port right after listen(0). Given a host, listen would bind only later.
Server.prototype.listen = function (port, ...rest) {
  const listening = rest.find((argument) => typeof argument === "function");
  if (listening) this.once("listening", listening);
  this._listen2("127.0.0.1", port, 4);
  return this;
};

// It imports fs.globSync, of Node.js 22, and no client scenario calls that.
if (!fs.globSync) {
  const asModule = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
  const withGlob = asModule(`export * from "node:fs"; export { default } from "node:fs"; export let globSync;`);
  register(
    asModule(
      `export const resolve = (name, context, next) => next(name === "fs" ? ${JSON.stringify(withGlob)} : name, context);`,
    ),
  );
}
