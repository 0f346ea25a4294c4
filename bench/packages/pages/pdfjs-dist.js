import { GlobalWorkerOptions, getDocument } from "pdfjs-dist";

const PDF = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 200 100]>> endobj
trailer <</Root 1 0 R>>`;

export default async () => {
  GlobalWorkerOptions.workerSrc = new URL("pdfjs-dist/build/pdf.worker.min.mjs", import.meta.url).href;
  const pdf = await getDocument({ data: new TextEncoder().encode(PDF) }).promise;
  return (await pdf.getPage(1)).view;
};
