import katex from "katex";
import "katex/dist/katex.min.css";

export default async (root) => {
  katex.render("\\sqrt{x^2}", root);
  return [root.textContent, (await document.fonts.load("16px KaTeX_Main")).length];
};
