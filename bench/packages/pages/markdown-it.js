import MarkdownIt from "markdown-it";

export default () => new MarkdownIt({ linkify: true }).render("# Title &copy; www.example.com");
