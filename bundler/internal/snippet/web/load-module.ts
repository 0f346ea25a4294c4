/** Runs one of the modules that offer-modules.ts holds, once it is there, and resolves to its exports. */
export default async (key: string, index: number) => {
  const name = Symbol.for(key);
  if (!(name in globalThis)) await new Promise((offered) => addEventListener(key, offered));
  return Reflect.get(globalThis, name)[index]();
};
