import { addDays, format } from "date-fns";
import { de } from "date-fns/locale";

export default () => format(addDays(new Date(2024, 1, 28), 2), "PPPP", { locale: de });
