// biome-ignore lint/suspicious/noExplicitAny: a spy stands in for methods of every signature.
type Method = (...args: any[]) => any;

/** Puts `around` in front of a method, if the browser has it. The stand-in still looks native to the view. */
export function intercept<Owner extends object, Name extends keyof Owner>(
  owner: Owner | undefined,
  name: Name,
  around: (proceed: () => ReturnType<Owner[Name] & Method>, args: unknown[], self: Owner) => unknown,
): void {
  const method = owner?.[name];
  if (!owner || typeof method !== "function") return;
  owner[name] = new Proxy(method, {
    apply: (target, self, args) => around(() => Reflect.apply(target, self, args), args, self),
  });
}

/** Calls `before` whenever a method is called, and changes nothing else. */
export function spy<Owner extends object>(
  owner: Owner | undefined,
  name: keyof Owner,
  before: (args: unknown[], self: Owner) => void,
): void {
  intercept(owner, name, (proceed, args, self) => {
    before(args, self);
    return proceed();
  });
}
