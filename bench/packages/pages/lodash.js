import _ from "lodash";
import debounce from "lodash/debounce";

export default () => [
  _.groupBy([1.2, 1.4, 2.1], Math.floor),
  debounce(() => "now", 9, { leading: true })(),
  typeof window._,
];
