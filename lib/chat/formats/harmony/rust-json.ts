// Harmony is a Rust library. Python hands it JSON, so a default value is shown as serde_json reads and writes it.
import type { Budget } from '../../../budget';
import { type Data, Float, isDataDict } from '../../../python/data';
import { floatText } from '../../../python/floats';
import { entriesOf } from './schema';

const U64_END = 2n ** 64n;
const MAX_POWER = 308;
const STEPS_PER_VALUE = 40;

const tenTo = (power: number) => Number(`1e${power}`);

/** serde_json scales the first 64 bits of digits by a power of ten, which can change the last digit. */
function readFloat(text: string): number {
  const [, sign, whole, fraction = '', exponent = '0'] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(text) ?? [];
  if (whole === undefined) return Number.NaN;
  let digits = (whole + fraction).replace(/^0+(?=.)/, '');
  let power = Number(exponent) - fraction.length;
  const kept = BigInt(digits.slice(0, 20)) < U64_END ? 20 : 19;
  power += Math.max(digits.length - kept, 0);
  digits = sign + digits.slice(0, kept);
  if (power >= 0) return Number(digits) * tenTo(power);
  if (power >= -MAX_POWER) return Number(digits) / tenTo(-power);
  return Number(digits) / tenTo(MAX_POWER) / tenTo(-power - MAX_POWER);
}

function rewriteFloat(text: string): string {
  const value = readFloat(text);
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-5 || size >= 1e16)) return value.toExponential();
  return Number.isInteger(value) ? floatText(value) : String(value);
}

export function rustJson(value: Data, budget: Budget): string {
  budget.spend(STEPS_PER_VALUE);
  if (value instanceof Float) return rewriteFloat(floatText(value.value));
  if (typeof value === 'number') return Number.isInteger(value) ? String(value) : rewriteFloat(floatText(value));
  if (typeof value === 'bigint')
    return value >= -U64_END / 2n && value < U64_END ? String(value) : rewriteFloat(String(value));
  if (Array.isArray(value)) return `[${value.map((item) => rustJson(item, budget)).join(',')}]`;
  if (!isDataDict(value)) return JSON.stringify(value);
  const members = entriesOf(value).map(([key, member]) => `${JSON.stringify(key)}:${rustJson(member, budget)}`);
  return `{${members.join(',')}}`;
}
