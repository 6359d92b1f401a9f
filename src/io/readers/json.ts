import { IN_RANGE, isCoordinate } from '../../core/checks.ts';
import { describe, OsculateError } from '../../core/errors.ts';
import { CUT_OFF, checkLimit, damaged } from '../model/faults.ts';
import { decodeText } from './text.ts';

export function parseJSON(bytes: Uint8Array): unknown {
  checkLimit('bytes of JSON', bytes.length);
  const text = decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = faultPosition(text, message);
    const cause = `the JSON is not valid (${message.replace(/\s+/g, ' ')}).`;
    if (position < 0) throw new OsculateError('INVALID_FILE', cause);
    const line = text.slice(0, position).split(/\r\n?|\n/).length;
    damaged(`line ${line}`, position >= text.trimEnd().length ? `${cause} ${CUT_OFF}` : cause);
  }
}

/** Engines give a position, or quote the text around a stray token, or do neither. Then it is -1. */
function faultPosition(text: string, message: string): number {
  const [, token, isInside, quoted] = /^Unexpected token '(.)', (\.{3})?"(.*)"/su.exec(message) ?? [];
  if (!quoted) return /end of/i.test(message) ? text.length : Number(/position (\d+)/.exec(message)?.[1] ?? -1);
  const charactersBefore = 10;
  return text.indexOf(quoted) + (isInside ? charactersBefore : quoted.indexOf(token));
}

/** A place in a JSON document that cannot be trusted. Each way of reading it checks the value, and names the path. */
export class Field {
  constructor(
    readonly value: unknown,
    readonly path = '',
  ) {}

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  fail(cause: string): never {
    damaged(this.path || 'the JSON', cause);
  }

  expected(wanted: string): never {
    this.fail(`expected ${wanted}, but ${this.exists ? `got ${describe(this.value)}` : 'it is missing'}.`);
  }

  /** A member of this object. The members of a missing object are missing too. */
  get(key: string): Field {
    if (this.exists && (typeof this.value !== 'object' || Array.isArray(this.value))) this.expected('an object');
    return new Field((this.value as Record<string, unknown> | null)?.[key], this.path ? `${this.path}.${key}` : key);
  }

  /** glTF's data for an extension of this object. */
  extension(name: string): Field {
    return this.get('extensions').get(name);
  }

  /** None for a missing list. */
  items(): Field[] {
    return this.array().map((item, i) => new Field(item, `${this.path}[${i}]`));
  }

  /** The item of `list` that this index points to. */
  lookUp(list: Field): Field {
    const items = list.array();
    const index = this.count();
    if (index >= items.length) this.fail(`index ${index} is out of range: there are ${items.length} ${list.path}.`);
    return new Field(items[index], `${list.path}[${index}]`);
  }

  /** A whole number, zero or more. */
  count(fallback?: number): number {
    const value = this.value ?? fallback;
    return Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : this.expected('a whole number from 0');
  }

  text(fallback?: string): string {
    const value = this.value ?? fallback;
    return typeof value === 'string' ? value : this.expected('text');
  }

  /** As many numbers as `fallback` has, or any number of them without one. */
  numbers(fallback?: number[]): number[] {
    const list = this.exists ? this.array() : (fallback ?? []);
    if (list.length === (fallback ?? list).length && list.every(isCoordinate)) return list;
    this.expected(`${fallback?.length ?? 'a list of'} numbers, each ${IN_RANGE}`);
  }

  private array(): unknown[] {
    const value = this.value ?? [];
    return Array.isArray(value) ? value : this.expected('a list');
  }
}
