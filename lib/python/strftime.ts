import { unsupported } from './errors';
import { charge } from './meter';
import { substitute } from './strings';

const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MILLISECONDS_PER_DAY = 86_400_000;

const COMPOSITES = new Map(
  Object.entries({
    c: '%a %b %e %H:%M:%S %Y',
    D: '%m/%d/%y',
    F: '%Y-%m-%d',
    h: '%b',
    r: '%I:%M:%S %p',
    R: '%H:%M',
    T: '%H:%M:%S',
    x: '%m/%d/%y',
    X: '%H:%M:%S',
  }),
);

function dayOfYear(date: Date): number {
  const year = date.getFullYear();
  return (Date.UTC(year, date.getMonth(), date.getDate()) - Date.UTC(year, 0, 1)) / MILLISECONDS_PER_DAY;
}

const sinceMonday = (date: Date) => (date.getDay() + 6) % 7;
const hourOfTwelve = (date: Date) => date.getHours() % 12 || 12;
/** An ISO week belongs to the year of its Thursday. */
const thursdayOf = (date: Date) =>
  new Date(date.getFullYear(), date.getMonth(), date.getDate() + 3 - sinceMonday(date));

type Field = string | [value: number, width: number, fill?: string];

const FIELDS: Record<string, ((date: Date) => Field) | undefined> = {
  a: (date) => DAYS[date.getDay()].slice(0, 3),
  A: (date) => DAYS[date.getDay()],
  b: (date) => MONTHS[date.getMonth()].slice(0, 3),
  B: (date) => MONTHS[date.getMonth()],
  C: (date) => [Math.floor(date.getFullYear() / 100), 2],
  d: (date) => [date.getDate(), 2],
  e: (date) => [date.getDate(), 2, ' '],
  f: (date) => [date.getMilliseconds() * 1000, 6],
  g: (date) => [thursdayOf(date).getFullYear() % 100, 2],
  G: (date) => [thursdayOf(date).getFullYear(), 1],
  H: (date) => [date.getHours(), 2],
  I: (date) => [hourOfTwelve(date), 2],
  j: (date) => [dayOfYear(date) + 1, 3],
  k: (date) => [date.getHours(), 2, ' '],
  l: (date) => [hourOfTwelve(date), 2, ' '],
  m: (date) => [date.getMonth() + 1, 2],
  M: (date) => [date.getMinutes(), 2],
  n: () => '\n',
  p: (date) => (date.getHours() < 12 ? 'AM' : 'PM'),
  P: (date) => (date.getHours() < 12 ? 'am' : 'pm'),
  s: (date) => [Math.floor(date.getTime() / 1000), 1],
  S: (date) => [date.getSeconds(), 2],
  t: () => '\t',
  u: (date) => [sinceMonday(date) + 1, 1],
  U: (date) => [Math.floor((dayOfYear(date) + 7 - date.getDay()) / 7), 2],
  V: (date) => [Math.floor(dayOfYear(thursdayOf(date)) / 7) + 1, 2],
  w: (date) => [date.getDay(), 1],
  W: (date) => [Math.floor((dayOfYear(date) + 7 - sinceMonday(date)) / 7), 2],
  y: (date) => [date.getFullYear() % 100, 2],
  Y: (date) => [date.getFullYear(), 1],
  // `datetime.now()` has no time zone.
  z: () => '',
  Z: () => '',
  '%': () => '%',
};

/** Local time as glibc formats it in the C locale. */
export function strftime(format: string, date: Date): string {
  return substitute(format, /%([-_0^]?)(.)/gsu, ([directive, flag, code]) => {
    charge(16);
    const composite = COMPOSITES.get(code);
    const field = composite ? strftime(composite, date) : FIELDS[code]?.(date);
    if (field === undefined || (flag && /[fP]/.test(code))) return unsupported(`${directive} in strftime_now`);
    if (typeof field === 'string') return flag === '^' ? field.toUpperCase() : field;
    const [value, width, usualFill = '0'] = field;
    const fill = { _: ' ', '0': '0' }[flag] ?? usualFill;
    return String(value).padStart(flag === '-' ? 0 : width, fill);
  });
}
