// Gives an element its ARIA role, as HTML-AAM maps it.

const words = (list: string) => new Set(list.split(" "));

/** The roles that an author may state. */
const ROLES = words(
  "alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox " +
    "complementary contentinfo definition deletion dialog document emphasis feed figure form generic grid gridcell " +
    "group heading image img insertion link list listbox listitem log main mark marquee math menu menubar menuitem " +
    "menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio " +
    "radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong " +
    "subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid " +
    "treeitem",
);

const NAMED_AFTER_TAG = words(
  "article blockquote button caption code dialog figure main mark math meter option search strong table time",
);

const BY_TAG = new Map(
  Object.entries({
    address: "group",
    aside: "complementary",
    datalist: "listbox",
    dd: "definition",
    del: "deletion",
    details: "group",
    dfn: "term",
    dt: "term",
    em: "emphasis",
    fieldset: "group",
    form: "form",
    hgroup: "group",
    hr: "separator",
    ins: "insertion",
    li: "listitem",
    menu: "list",
    nav: "navigation",
    ol: "list",
    optgroup: "group",
    output: "status",
    p: "paragraph",
    progress: "progressbar",
    sub: "subscript",
    summary: "button", // it has no role of its own, and platforms present it as this
    sup: "superscript",
    svg: "img",
    tbody: "rowgroup",
    textarea: "textbox",
    tfoot: "rowgroup",
    thead: "rowgroup",
    tr: "row",
    ul: "list",
  }),
);

/** Every other input takes a value as text, even if a picker helps with it. */
const BY_INPUT_TYPE = new Map(
  Object.entries({
    button: "button",
    checkbox: "checkbox",
    file: "button",
    hidden: "",
    image: "button",
    number: "spinbutton",
    radio: "radio",
    range: "slider",
    reset: "button",
    search: "searchbox",
    submit: "button",
  }),
);

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";
const LABELLED = "[aria-label], [aria-labelledby], [title]";
const SECTION = "article, aside, main, nav, section";

/** The ARIA role of an element, or "" for a generic one. */
export function roleOf(element: Element): string {
  const stated = (element.getAttribute("role") ?? "").toLowerCase().split(/\s+/);
  const role = stated.find((word) => ROLES.has(word));
  if (role === "none" || role === "presentation") {
    // What can take the focus cannot give up its role.
    return element.matches(`:is(${FOCUSABLE}):not(:disabled)`) ? nativeRole(element) : "";
  }
  if (role === "generic") return "";
  return role === "image" ? "img" : (role ?? nativeRole(element));
}

function nativeRole(element: Element): string {
  const tag = element.localName;
  switch (tag) {
    case "a":
    case "area":
      return element.matches("[*|href]") ? "link" : "";
    case "input":
      return inputRole(element as HTMLInputElement);
    case "select": {
      const { multiple, size } = element as HTMLSelectElement;
      return multiple || size > 1 ? "listbox" : "combobox";
    }
    case "img":
      return element.matches(`[alt=""]:not(${LABELLED})`) ? "" : "img";
    case "section":
      return element.matches(LABELLED) ? "region" : "";
    case "header":
      return element.closest(SECTION) ? "" : "banner";
    case "footer":
      return element.closest(SECTION) ? "" : "contentinfo";
    case "td":
      return element.closest("table")?.matches("[role=grid], [role=treegrid]") ? "gridcell" : "cell";
    case "th":
      return element.matches("[scope^=row], tr:has(> td) > :not([scope^=col])") ? "rowheader" : "columnheader";
  }
  if (/^h[1-6]$/.test(tag)) return "heading";
  return NAMED_AFTER_TAG.has(tag) ? tag : (BY_TAG.get(tag) ?? "");
}

function inputRole({ type, list }: HTMLInputElement): string {
  if (list && ["text", "search", "email", "tel", "url", "number"].includes(type)) return "combobox";
  return BY_INPUT_TYPE.get(type) ?? "textbox";
}
