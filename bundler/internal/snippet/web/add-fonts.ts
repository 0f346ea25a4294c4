interface Face {
  family: string;
  /** A base64 data: URL. */
  url: string;
  descriptors: FontFaceDescriptors;
  /** The conditions of the rules around the @font-face. */
  media?: string[];
  supports?: string[];
}

/** Adds fonts from bytes. Hosts block data: fonts, but bytes are no load, so no policy applies. */
export default (faces: Face[]) => {
  for (const { family, url, descriptors, media = [], supports = [] } of faces) {
    if (!supports.every((condition) => CSS.supports(condition))) continue;
    const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (byte) => byte.charCodeAt(0));
    const face = new FontFace(family, bytes, descriptors);
    const queries = media.map((query) => matchMedia(query));
    const update = () => document.fonts[queries.every((query) => query.matches) ? "add" : "delete"](face);
    for (const query of queries) query.onchange = update;
    update();
  }
};
