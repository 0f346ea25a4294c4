import { marked } from "marked";

export default () => marked.parse("# Title\n\n| a |\n|---|\n| *b* |");
