import JSZip from "jszip";

export default async () => {
  const bytes = await new JSZip().file("a.txt", "text").generateAsync({ type: "uint8array", compression: "DEFLATE" });
  return (await JSZip.loadAsync(bytes)).file("a.txt").async("string");
};
