// The values of xacro's expressions, and what Python does with them. Dictionaries are Maps, so no expression can name
// a property of a JavaScript object.
import { describe, OsculateError } from '../../../core/errors.ts';
import { parseDecimal } from '../../../io/readers/numbers.ts';
import * as math from '../../../math/elementary.ts';

export type Value = number | string | boolean | null | Value[] | Map<Value, Value> | Callable | Namespace;
export type Callable = (given: Value[], named: Map<Value, Value>) => Value | Promise<Value>;

/** The properties of a file that was included under a name. */
export class Namespace {
  constructor(readonly lookUp: (name: string) => Promise<Value>) {}
}

/** Of a text or a list. Doubling one in a recursive macro would otherwise fill the memory. */
const LONGEST = 65_536;
const MOST_PRINTED_LEVELS = 16;

export function fail(cause: string): never {
  throw new OsculateError('INVALID_FILE', cause);
}

export function checkLength<T extends { length: number }>(value: T): T {
  if (value.length <= LONGEST) return value;
  throw new OsculateError('LIMIT_EXCEEDED', `a value is longer than the limit of ${LONGEST.toLocaleString('en')}.`);
}

/** Text that is stored in a property becomes a number or a truth value where it reads as one, unless it is quoted. */
export function toLiteral(value: Value): Value {
  if (typeof value !== 'string') return value;
  if (/^'.*'$/s.test(value)) return value.slice(1, -1);
  if (/^([tT]rue|[fF]alse)$/.test(value)) return /^t/i.test(value);
  const number = value.trim() === '' ? Number.NaN : parseDecimal(value.trim());
  return Number.isNaN(number) ? value : number;
}

export function toText(value: Value, level = 0): string {
  if (typeof value === 'string') return level > 0 ? `'${value}'` : value;
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return String(value).replace('Infinity', 'inf');
  if (value === null) return 'None';
  if (!(Array.isArray(value) || value instanceof Map) || level > MOST_PRINTED_LEVELS) return '...';
  const show = (item: Value): string => toText(item, level + 1);
  let text = '';
  for (const [key, item] of value.entries()) {
    text = checkLength(`${text}${text && ', '}${value instanceof Map ? `${show(key)}: ` : ''}${show(item)}`);
  }
  return value instanceof Map ? `{${text}}` : `[${text}]`;
}

export function toNumber(value: Value): number {
  if (typeof value === 'number' || typeof value === 'boolean') return +value;
  return fail(`${describe(toText(value))} is not a number.`);
}

export function toItems(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  if (typeof value === 'string') return [...value];
  return value instanceof Map ? [...value.keys()] : fail(`${describe(toText(value))} is not a list.`);
}

export function isTrue(value: Value): boolean {
  return typeof value === 'object' && value !== null ? toItems(value).length > 0 : Boolean(value);
}

export function itemOf(holder: Value, key: Value): Value {
  const item = holder instanceof Map ? holder.get(key) : toItems(holder).at(toNumber(key));
  return item === undefined ? fail(`there is no item ${describe(toText(key))}.`) : item;
}

function equals(a: Value, b: Value): boolean {
  if (typeof a === 'object' && typeof b === 'object') return toText(a) === toText(b);
  return (typeof a === 'boolean' ? +a : a) === (typeof b === 'boolean' ? +b : b);
}

function contains(holder: Value, item: Value): boolean {
  return typeof holder === 'string'
    ? holder.includes(toText(item))
    : toItems(holder).some((each) => equals(each, item));
}

function add(a: Value, b: Value): Value {
  if (typeof a === 'string' && typeof b === 'string') return checkLength(a + b);
  return Array.isArray(a) && Array.isArray(b) ? checkLength([...a, ...b]) : toNumber(a) + toNumber(b);
}

const divide = (a: number, b: number): number => (b === 0 ? fail('it divides by zero.') : a / b);

/** Whole powers are multiplied out, so that `2 ** 3` is 8 exactly. */
function power(base: number, exponent: number): number {
  if (!Number.isInteger(exponent) || Math.abs(exponent) > 1024) return math.pow(base, exponent);
  let result = 1;
  for (let i = Math.abs(exponent); i > 0; i--) result *= base;
  return exponent < 0 ? divide(1, result) : result;
}

type Operator = (a: Value, b: Value) => Value;
const numeric =
  (operate: (a: number, b: number) => Value): Operator =>
  (a, b) =>
    operate(toNumber(a), toNumber(b));

export const OPERATORS: Record<string, Operator> = {
  '+': add,
  '-': numeric((a, b) => a - b),
  '*': numeric((a, b) => a * b),
  '/': numeric(divide),
  '//': numeric((a, b) => Math.floor(divide(a, b))),
  '%': numeric((a, b) => a - b * Math.floor(divide(a, b))),
  '**': numeric(power),
  '<': numeric((a, b) => a < b),
  '<=': numeric((a, b) => a <= b),
  '>': numeric((a, b) => a > b),
  '>=': numeric((a, b) => a >= b),
  '==': equals,
  '!=': (a, b) => !equals(a, b),
  is: equals,
  'is not': (a, b) => !equals(a, b),
  in: (a, b) => contains(b, a),
  'not in': (a, b) => !contains(b, a),
};

/** What follows a dot: an item of a dictionary, or a method. */
export function memberOf(holder: Value, name: string): Value | Promise<Value> {
  if (holder instanceof Namespace) return holder.lookUp(name);
  if (holder instanceof Map && holder.has(name)) return itemOf(holder, name);
  const methods: Record<string, Callable> =
    typeof holder === 'string'
      ? {
          split: ([mark]) => (mark ? holder.split(toText(mark)) : holder.split(/\s+/).filter(Boolean)),
          strip: () => holder.trim(),
          lower: () => holder.toLowerCase(),
          upper: () => holder.toUpperCase(),
          startswith: ([start = null]) => holder.startsWith(toText(start)),
          endswith: ([end = null]) => holder.endsWith(toText(end)),
        }
      : holder instanceof Map
        ? {
            get: ([key, usual = null]) => (holder.has(key) ? itemOf(holder, key) : usual),
            keys: () => [...holder.keys()],
            values: () => [...holder.values()],
          }
        : {};
  return Object.hasOwn(methods, name) ? methods[name] : fail(`there is no item or method ${describe(name)}.`);
}

const parsed = (value: Value): number => toNumber(toLiteral(value));
const numbersIn = (given: Value[]): number[] => (given.length === 1 ? toItems(given[0]) : given).map(toNumber);

const MATH_FUNCTIONS: Record<string, (x: number, y: number) => number> = {
  sin: math.sin,
  cos: math.cos,
  tan: math.tan,
  asin: math.asin,
  acos: math.acos,
  atan: math.atan,
  atan2: math.atan2,
  hypot: math.hypot,
  sqrt: Math.sqrt,
  abs: Math.abs,
  fabs: Math.abs,
  floor: Math.floor,
  ceil: Math.ceil,
  pow: power,
  exp: (x) => math.pow(Math.E, x),
  log: (x) => math.log2(x) * Math.LN2,
  copysign: (x, y) => (y < 0 ? -Math.abs(x) : Math.abs(x)),
  radians: (x) => x * (Math.PI / 180),
  degrees: (x) => x * (180 / Math.PI),
  round: (x, digits) => Math.round(x * power(10, digits)) / power(10, digits),
};

const FUNCTIONS: Record<string, Callable> = {
  int: ([value = 0]) => Math.trunc(parsed(value)),
  float: ([value = 0]) => (value === 'inf' ? Number.POSITIVE_INFINITY : parsed(value)),
  str: ([value = '']) => toText(value),
  bool: ([value = false]) => isTrue(value),
  len: ([value = null]) => toItems(value).length,
  list: ([value = []]) => toItems(value),
  dict: (_, named) => named,
  min: (given) => numbersIn(given).reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY),
  max: (given) => numbersIn(given).reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY),
  sum: (given) => numbersIn(given).reduce((a, b) => a + b, 0),
};

/** The names that every expression knows, alone or after `math.` or `python.`. */
export function builtins(): Map<Value, Value> {
  const names = new Map<Value, Value>(Object.entries(FUNCTIONS));
  for (const [name, apply] of Object.entries(MATH_FUNCTIONS)) {
    names.set(name, ([x = null, y = 0]) => apply(toNumber(x), toNumber(y)));
  }
  const constants = {
    pi: Math.PI,
    tau: 2 * Math.PI,
    e: Math.E,
    inf: Number.POSITIVE_INFINITY,
    True: true,
    False: false,
    None: null,
  };
  for (const [name, value] of Object.entries(constants)) names.set(name, value);
  const module = new Map(names);
  return names.set('math', module).set('python', module);
}
