import { codeToHtml } from "shiki/bundle/web";

export default () => codeToHtml("let a = 1", { lang: "js", theme: "nord" });
