// Finds the fields that belong together, and the buttons that send them. A view in a sandbox often has no <form>.

import { isField } from "./controls.ts";
import { isRepeated, rowOf } from "./rows.ts";
import { type Box, closest, contains } from "./survey.ts";

const FORM = "form, dialog, [role=dialog], [role=alertdialog], [role=form]";
const BUTTON = "button:not([type=reset]), input:is([type=submit], [type=button], [type=image]), [role=button]";
const SUBMIT = "button:not([type=button], [type=reset]), input:is([type=submit], [type=image])";
/** A button with a state changes the screen, and sends nothing. */
const STATEFUL = "[aria-expanded], [aria-pressed], [role=tab], [role=switch], [role=radio], [role=checkbox]";
const TICK = "input:is([type=checkbox], [type=radio])";

/** How many buttons of one form are tried after filling it, when it does not say which one sends it. */
const MAX_SENDERS = 3;

export interface Form {
  box: Box;
  /** Its fields and ticks, in document order. */
  inputs: Box[];
  senders: Box[];
}

export function isPlainButton({ element }: Box): boolean {
  return element.matches(BUTTON) && !element.matches(STATEFUL);
}

export function isTick({ element }: Box): boolean {
  return element.matches(TICK) || !!(element as Partial<HTMLLabelElement>).control;
}

/** The forms among some controls. A field with no button after it is in none. */
export function formsOf(controls: Box[]): Form[] {
  const forms = new Map<Box, Form>();
  for (const field of controls.filter(isField)) {
    const follows = (other: Box) => controls.indexOf(other) > controls.indexOf(field);
    const declared = closest(field, ({ element }) => element.matches(FORM));
    const box = declared ?? closest(field.parent, (other) => sendersIn(other, controls).some(follows));
    if (!box || forms.has(box)) continue;
    const inputs = controls.filter((other) => (isField(other) || isTick(other)) && isOwn(other, box));
    forms.set(box, { box, inputs, senders: sendersIn(box, controls) });
  }
  return [...forms.values()];
}

/** The form that a control is in, if it has a button to send it. A dialog with only ticks in it is one too. */
export function formAround(control: Box, controls: Box[]): Pick<Form, "box" | "senders"> | undefined {
  const box = closest(control, ({ element }) => element.matches(FORM));
  const form = box
    ? { box, senders: sendersIn(box, controls) }
    : formsOf(controls).find(({ inputs, senders }) => inputs.includes(control) || senders.includes(control));
  return form?.senders.length ? form : undefined;
}

export function isTyped(box: Box): boolean {
  return isField(box) && !box.element.matches("select, input[type=range]");
}

function sendersIn(box: Box, controls: Box[]): Box[] {
  const buttons = controls.filter((other) => isPlainButton(other) && isOwn(other, box));
  const submits = box.element.localName === "form" ? buttons.filter(({ element }) => element.matches(SUBMIT)) : [];
  return (submits.length > 0 ? submits : buttons).slice(-MAX_SENDERS);
}

/** Whether a control is in a box, and not a button in the rows of a list in there. */
function isOwn(control: Box, box: Box): boolean {
  if (!contains(box, control)) return false;
  const row = isPlainButton(control) ? rowOf(control) : undefined;
  return !row || contains(row, box) || !(row.element.matches("li, tr") || isRepeated(row, 3));
}
