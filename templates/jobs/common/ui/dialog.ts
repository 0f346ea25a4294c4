const MARGIN = 12;

/** Wraps a click handler to ignore the second half of a double click, which may land on what the first opened. */
export function singleClick<Click extends { detail: number }>(handler: (event: Click) => void) {
  return (event: Click): void => {
    if (event.detail < 2) handler(event);
  };
}

/**
 * Opens a modal dialog level with the element that it is about.
 *
 * The frame is as high as its content, so its middle may be scrolled out of the user's sight, and a
 * short page would cut the dialog off. The page grows for as long as the dialog needs the room.
 */
export function showBeside(dialog: HTMLDialogElement, anchor: Element): void {
  const page = document.body.style;
  const place = () => {
    page.minHeight = "";
    const lowest = document.body.offsetHeight - dialog.offsetHeight - MARGIN;
    const top = Math.max(MARGIN, Math.min(anchor.getBoundingClientRect().top + scrollY, lowest));
    dialog.style.top = `${top}px`;
    page.minHeight = `${top + dialog.offsetHeight + MARGIN}px`;
  };
  // A frame later, because an observer may not resize what other observers have already measured.
  const observer = new ResizeObserver(() => requestAnimationFrame(() => dialog.open && place()));
  const restore = () => {
    observer.disconnect();
    page.minHeight = "";
  };

  // Opening moves the focus and scrolls to it, so the dialog starts out where the user is looking.
  dialog.style.top = `${anchor.getBoundingClientRect().top + scrollY}px`;
  // The dialog has no padding, so only a click on its backdrop has it as the target.
  dialog.onclick = singleClick(({ target }: MouseEvent) => target === dialog && dialog.close());
  dialog.showModal();
  dialog.focus(); // or else a second Enter would press its first button
  place();
  observer.observe(dialog);
  dialog.addEventListener("close", restore, { once: true });
}
