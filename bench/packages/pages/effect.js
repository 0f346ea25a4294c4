import { Effect } from "effect";

export default () => Effect.runPromise(Effect.map(Effect.succeed(6), (n) => n * 7));
