/** Stands in for fetch, and answers from a base64 data: URL without loading it, which hosts would block. */
export default async (url?: string | URL) => {
  const [, type = "", base64] = /^data:([^;]*);base64,([^#]*)/.exec(`${url}`) ?? [];
  if (base64 === undefined) return new Response(null, { status: 404 });
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return new Response(bytes, { headers: { "content-type": type } });
};
