import { language } from "./words.svelte";

const DAY_MS = 86_400_000;
const MINUTE_MS = 60_000;
const MONTH_DAYS = 30.44;

const formats = new Map<string, unknown>();

/** Making a format costs far more than using one. */
function made<Options, Format>(Kind: new (language: string, options: Options) => Format, options: Options) {
  const key = language() + JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Kind(language(), options));
  return formats.get(key) as Format;
}

function format(date: Date, options: Intl.DateTimeFormatOptions): string {
  return made(Intl.DateTimeFormat, options).format(date);
}

function relative(count: number, unit: Intl.RelativeTimeFormatUnit): string {
  return made(Intl.RelativeTimeFormat, { numeric: "auto" } as const).format(count, unit);
}

/** A bare day is local, though `Date` would read it as UTC. */
function parse(time: string): Date {
  return new Date(time.length === 10 ? `${time}T00:00` : time.replace(" ", "T"));
}

function daysFromToday(date: Date): number {
  return Math.round((new Date(date).setHours(0, 0, 0, 0) - new Date().setHours(0, 0, 0, 0)) / DAY_MS);
}

/** Agents write the stamps, so one that is no date is shown as it stands. */
function worded(word: (date: Date) => string): (time: string) => string {
  return (time) => (Number.isNaN(parse(time).getTime()) ? time : word(parse(time)));
}

function calendar(date: Date, weekday?: "short"): string {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return format(date, { weekday, year, month: "short", day: "numeric" });
}

function nearDay(date: Date): string {
  const days = daysFromToday(date);
  if (Math.abs(days) > 1) return calendar(date);
  const word = relative(days, "day");
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** "Today", "Tomorrow" or "Sep 14". */
export const day = worded(nearDay);

/** "Sep 14", for the middle of a sentence. */
export const date = worded((date) => calendar(date));

/** "Mon, Sep 14". */
export const weekday = worded((date) => calendar(date, "short"));

/** "September 2026". */
export const month = worded((date) => format(date, { year: "numeric", month: "long" }));

export const clock = worded((date) => format(date, { timeStyle: "short" }));

export const moment = worded((date) => format(date, { dateStyle: "medium", timeStyle: "short" }));

/** "5 minutes ago" within the hour, then the time today, then the day. */
export const ago = worded((date) => {
  const minutes = Math.floor((Date.now() - date.getTime()) / MINUTE_MS);
  if (minutes === 0) return relative(0, "second");
  if (minutes > 0 && minutes < 60) return relative(-minutes, "minute");
  return daysFromToday(date) === 0 ? format(date, { timeStyle: "short" }) : nearDay(date);
});

/** "3 months ago", in its fewest letters. */
export const age = worded((date) => {
  const days = Math.max(0, -daysFromToday(date));
  if (days < 2) return nearDay(date);
  const short = made(Intl.RelativeTimeFormat, { style: "narrow" } as const);
  if (days < 2 * MONTH_DAYS) return short.format(-days, "day");
  const months = Math.floor(days / MONTH_DAYS);
  return months < 24 ? short.format(-months, "month") : short.format(-Math.floor(months / 12), "year");
});

/** Whether typed text is a whole and real day, as `YYYY-MM-DD`. */
export function isDay(typed: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(typed) && new Date(typed).toJSON()?.startsWith(typed);
}

export function daysSince(day: string): number {
  return -daysFromToday(parse(day));
}

/** The local day that is `days` from today, as `YYYY-MM-DD`. */
export function dayFromToday(days: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days))
    .toISOString()
    .slice(0, 10);
}
