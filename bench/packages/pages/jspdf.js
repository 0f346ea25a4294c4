import { jsPDF } from "jspdf";

export default async (root) => {
  root.textContent = "Hello";
  const pdf = new jsPDF();
  await pdf.html(root);
  return /\(Hello\) Tj/.exec(pdf.output())[0];
};
