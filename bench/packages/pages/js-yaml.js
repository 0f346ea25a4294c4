import { dump, load } from "js-yaml";

export default () => dump(load("a: [1, {b: true}]"));
