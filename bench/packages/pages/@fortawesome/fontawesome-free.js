import "@fortawesome/fontawesome-free/css/all.css";

export default async (root) => {
  root.innerHTML = '<i class="fa-solid fa-house"></i>';
  const { font, content } = getComputedStyle(root.firstChild, "::before");
  return [content, (await document.fonts.load(font, "\uf015")).length];
};
