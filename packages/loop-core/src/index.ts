export { createMemoryStore, systemClock } from "./defaults.ts";
export { parseExpiry } from "./edit.ts";
export { DEFAULT_EXPIRY, DEFAULT_WAIT_MS, MAX_PAYLOADS, MAX_UNANSWERED } from "./limits.ts";
export { type Created, Scheduler } from "./scheduler.ts";
export { DAY, MONTH, parseZone } from "./triggers/cron.ts";
export { describeTrigger, formatTime } from "./triggers/describe.ts";
export { eventOf, parseTrigger, readTimeTrigger } from "./triggers/parse.ts";
export type * from "./types.ts";
