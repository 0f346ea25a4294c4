import { DateTime } from "luxon";

export default () => DateTime.fromISO("2024-03-01T12:00Z").setZone("Asia/Tokyo").plus({ days: 1 }).toISO();
