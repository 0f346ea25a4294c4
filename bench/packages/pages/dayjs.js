import dayjs from "dayjs";
import "dayjs/locale/de";
import relativeTime from "dayjs/plugin/relativeTime";

export default () => dayjs.extend(relativeTime)("2024-03-01").locale("de").from("2024-01-01");
