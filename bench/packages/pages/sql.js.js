import start from "sql.js";
import wasm from "sql.js/dist/sql-wasm-browser.wasm?url";

export default async () => new (await start({ locateFile: () => wasm })).Database().exec("select 6 * 7 as answer");
