/** Makes the style element before this script obey its disabled attribute, as a link does. */
export default () => {
  const style = document.currentScript?.previousElementSibling;
  if (!(style instanceof HTMLStyleElement)) return;
  document.currentScript?.remove();
  const apply = () => style.sheet && Object.assign(style.sheet, { disabled: style.hasAttribute("disabled") });
  Object.defineProperty(style, "disabled", {
    get: () => style.hasAttribute("disabled"),
    set: (disabled) => {
      style.toggleAttribute("disabled", !!disabled);
      apply();
    },
  });
  new MutationObserver(apply).observe(style, { attributes: true });
  apply();
};
