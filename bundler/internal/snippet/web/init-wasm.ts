/** Returns the function that a "?init" import exports, for the module in a base64 data: URL. */
export default (url: string) => async (imports?: WebAssembly.Imports) => {
  const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
  return (await WebAssembly.instantiate(bytes, imports)).instance;
};
