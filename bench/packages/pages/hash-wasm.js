import { sha256 } from "hash-wasm";

export default () => sha256("text");
