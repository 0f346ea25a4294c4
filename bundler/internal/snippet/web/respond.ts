/** Answers a fetch from a base64 data: URL without loading it, which hosts would block. */
export default (url: string) => {
  const [head = "", base64 = ""] = url.split(";base64,");
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return new Response(bytes, { headers: { "content-type": head.slice("data:".length) } });
};
