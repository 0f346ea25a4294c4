import "@fontsource/inter";

export default async () => (await document.fonts.load("16px Inter", "Hello, мир")).map((face) => face.unicodeRange);
