// Chooses a value that a field accepts, as a user might give it.

const TYPED: Record<string, string[]> = {
  email: ["user@example.com", "team@example.com"],
  url: ["https://example.com/a", "https://example.com/b"],
  tel: ["+1 202 555 0143", "2025550143"],
  password: ["Plum-harbour-42", "Pear-meadow-17"],
  color: ["#2f7d5b", "#8a4fbf"],
  time: ["10:30", "14:00"],
};

/** For a field whose pattern rejects words. */
const CODES = ["12", "1234", "12345", "123456", "AB", "ABC", "AB-123", "AB1234", "abc", "2030-01-15"];

/** A field's own words say what it is for, when its type does not. */
const HINTS: [RegExp, string[]][] = [
  [/mail/i, TYPED.email ?? []],
  [/url|https?:/i, TYPED.url ?? []],
  [/\btel\b|phone/i, TYPED.tel ?? []],
];

const NUMERIC = /numeric|decimal|amount|price|quantity|qty/i;

const DAY = 86_400_000;

/**
 * Returns a new value for a field, or undefined if it has no other. `words` are some that the screen shows,
 * so that a search finds something. With `other`, the value is not the one that it would be without.
 */
export function valueFor(element: Element, words: string[], other: boolean): string | undefined {
  const current = (element as Partial<HTMLInputElement>).value ?? element.textContent;
  const fresh = candidatesFor(element, words).filter((value) => value !== current);
  const valid = fresh.filter((value) => accepts(element, value));
  return (other ? valid[1] : undefined) ?? valid[0] ?? fresh[0];
}

function candidatesFor(element: Element, words: string[]): string[] {
  const { type = "", min = "", max = "", minLength = 0, maxLength = -1 } = element as Partial<HTMLInputElement>;
  if (type === "number" || type === "range") return numbersFor(element as HTMLInputElement);
  if (["date", "month", "week", "datetime-local"].includes(type)) {
    return [...datesFor(element as HTMLInputElement), min, max].filter(Boolean);
  }
  const attribute = (name: string) => element.getAttribute(name) ?? "";
  const own = ["id", "name", "autocomplete", "inputmode", "placeholder"].map(attribute).join(" ");
  const listed = [...((element as Partial<HTMLInputElement>).list?.options ?? [])].map(({ value }) => value);
  const guessed = HINTS.find(([hint]) => hint.test(own))?.[1] ?? figuresFor(element, NUMERIC.test(own));
  const hinted = TYPED[type] ?? (type === "search" ? undefined : guessed);
  const fitted = [...words, "Harbour", "Meadow"].map((word) => {
    const padded = word.padEnd(minLength, ` ${word}`);
    return maxLength < 0 ? padded : padded.slice(0, maxLength);
  });
  return [...listed, ...(hinted ?? fitted), ...CODES, attribute("placeholder")].filter(Boolean);
}

/** Values for a field of text that takes a figure. One close to its own, and written alike, is likeliest to pass. */
function figuresFor(element: Element, isNumeric: boolean): string[] | undefined {
  const { value = "" } = element as Partial<HTMLInputElement>;
  if (!/^\d[\d.,]*$/.test(value)) return isNumeric ? [...askedFor(element), "2", "3"] : undefined;
  const near = [1, 2].map((more) => value.replace(/^\d+/, (whole) => `${+whole + more}`.padStart(whole.length, "0")));
  return [...askedFor(element), ...near];
}

/** The whole numbers in what the view has said against a field's value, such as the bounds that it must keep. */
function askedFor(element: Element): string[] {
  const root = element.getRootNode() as ParentNode;
  const ids = ["aria-errormessage", "aria-describedby"].flatMap((name) => element.getAttribute(name)?.split(" ") ?? []);
  const described = element.matches("[aria-invalid=true]")
    ? ids.map((id) => root.querySelector(`#${CSS.escape(id)}`))
    : [];
  const said = [...root.querySelectorAll("[role=alert], .error"), ...described]
    .map((note) => note?.textContent)
    .join(" ");
  return said.match(/(?<![\d.,])[1-9]\d*(?![.,]?\d)/g) ?? [];
}

function numbersFor(input: HTMLInputElement): string[] {
  const isSlider = input.type === "range";
  const [min, max] = [Number(input.min || (isSlider ? 0 : Number.NaN)), Number(input.max || (isSlider ? 100 : NaN))];
  const step = Number(input.step) || 1;
  const base = Number.isNaN(min) ? 0 : min;
  const now = input.valueAsNumber;
  const shares = now > (min + max) / 2 ? [0.25, 0.5, 0] : [0.75, 0.5, 1];
  const spread = shares.map((share) => min + (max - min) * share);
  // A small count or amount is likelier to pass the view's own checks than a large one.
  const near = [...askedFor(input).map(Number), now + step, now - step, now + 2 * step, 2, 3, base + step, base, max];
  const onSteps = (isSlider ? spread : near).map((value) => base + Math.round((value - base) / step) * step);
  return onSteps.filter(Number.isFinite).map((value) => `${Number(value.toPrecision(12))}`);
}

/** Some days after the field's own date, or after today. A later field of a form gets a later date. */
function datesFor(input: HTMLInputElement): string[] {
  const place = [...(input.getRootNode() as ParentNode).querySelectorAll(`input[type=${input.type}]`)].indexOf(input);
  const start = input.type === "month" ? Number.NaN : input.valueAsNumber;
  return [1, 2, -1].map((turn) => {
    const probe = input.cloneNode() as HTMLInputElement;
    const days = input.type === "date" || input.type === "datetime-local" ? 1 : 31;
    const date = new Date((start || Date.now()) + (turn + place) * days * DAY);
    if (input.type === "datetime-local") return `${date.toISOString().slice(0, 10)}T10:00`;
    probe.valueAsDate = date;
    return probe.value;
  });
}

/** Asks the browser, on a copy of the field. */
function accepts(element: Element, value: string): boolean {
  if (element.localName !== "input") return true;
  const copy = element.cloneNode() as HTMLInputElement;
  copy.value = value;
  return copy.value === value && copy.validity.valid;
}
