import Handlebars from "handlebars";

export default () => Handlebars.compile("{{#each rows}}<li>{{this}}</li>{{/each}}")({ rows: ["a", "<b>"] });
