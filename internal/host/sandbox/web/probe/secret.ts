// Knows the fields whose values are never written down: passwords, one-time codes and cards.

const SECRET =
  "input[type=password], :is(input, select, textarea):is([autocomplete*=-password i], [autocomplete*=one-time-code i], [autocomplete*=cc- i])";

/** A button that shows a password changes its field's type. */
const known = new WeakSet<Element>();

export function isSecret(element: Element): boolean {
  if (element.matches(SECRET)) known.add(element);
  return known.has(element);
}

/** Finds them all, and so knows them from now on. */
export function secretFieldsIn(roots: ParentNode[]): Element[] {
  return roots.flatMap((root) => [...root.querySelectorAll("input, select, textarea")]).filter(isSecret);
}
