/** Moves the sprites before this script out of the body, which the page may replace or count the children of. */
export default () => {
  const sprites = document.currentScript?.previousElementSibling;
  if (sprites) document.documentElement.append(sprites);
  document.currentScript?.remove();
};
