/** Whether text has every word of query, whole. */
export function hasWords(text: string, query: string): boolean {
  const have = wordsOf(text);
  return wordsOf(query).every((word) => have.includes(word));
}

/** Drops letter case, accents and plural endings, so that "Cafés" gives "cafe". */
function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/ies$/, "y").replace(/(ss|sh|ch|x)es$|(..[^s])s$/, "$1$2"));
}
