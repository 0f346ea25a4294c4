import moment from "moment";
import "moment/dist/locale/de";

export default () => moment.utc("2024-03-01").locale("de").format("LL");
