import qs from "qs";

export default () => [qs.parse("a[b][]=1&a[b][]=2"), qs.stringify({ a: { b: "ü" } })];
