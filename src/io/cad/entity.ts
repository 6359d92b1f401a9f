// One statement of ISO 10303-21, such as `#7=PRODUCT('P-1','nut',$,(#8));`.
import { isCoordinate } from '../../core/checks.ts';
import { checkLimit, damaged } from '../model/faults.ts';

/** Enumerations are text such as `.METRE.`. A typed value such as `LENGTH_MEASURE(2.)` is the value alone. */
type Value = number | string | { id: number } | null | Value[];

/** A simple entity has one record, and a complex one has a record for each of its types. */
type Records = Map<string, Value[]>;

/** Each way of reading an attribute checks its kind. Attributes count from 0, or from -1 at the end. */
export class Entity {
  /** For a complex entity, all its types with spaces between. */
  readonly type: string;
  private readonly values: Value[];

  constructor(
    readonly id: number,
    private readonly records: Records,
    private readonly lookUp: (id: number) => Entity,
  ) {
    this.type = [...records.keys()].join(' ');
    this.values = [...records.values()].flat();
  }

  get place(): string {
    return `#${this.id}`;
  }

  /** Of a complex entity, the attributes of one type alone. */
  as(type: string): Entity {
    const values = this.records.get(type);
    return values ? new Entity(this.id, new Map([[type, values]]), this.lookUp) : this;
  }

  /** Empty where the attribute is unset. */
  text(at: number): string {
    const value = this.values.at(at);
    return typeof value === 'string' ? value.trim() : '';
  }

  number(at: number, usual?: number): number {
    const value = this.values.at(at) ?? usual;
    return isCoordinate(value) ? value : this.expected(at, 'a number');
  }

  numbers(at: number): number[] {
    const list = this.values.at(at);
    return Array.isArray(list) && list.every(isCoordinate) ? list : this.expected(at, 'a list of numbers');
  }

  /** The numbers of the entities that an attribute refers to: none, one, or a list of them. */
  ids(at: number): number[] {
    return [this.values.at(at)].flat().flatMap((value) => (value instanceof Object && 'id' in value ? value.id : []));
  }

  list(at: number): Entity[] {
    return this.ids(at).map(this.lookUp);
  }

  optional(at: number): Entity | undefined {
    return this.list(at)[0];
  }

  follow(at: number): Entity {
    return this.optional(at) ?? this.expected(at, 'a reference such as #12');
  }

  private expected(at: number, wanted: string): never {
    const position = at < 0 ? this.values.length + at : at;
    damaged(this.place, `attribute ${position + 1} of ${this.type.slice(0, 80)} must be ${wanted}.`);
  }
}

/** As other readers do, this takes a lone apostrophe for part of a string unless the attribute ends after it. */
const STRING_END = /''|'(?=\s*[,)/])/g;

/** Steps over a string, a comment, or else one character. */
export function tokenEnd(text: string, at: number): number {
  if (text[at] === '/' && text[at + 1] === '*') return (text.indexOf('*/', at + 2) + 1 || text.length) + 1;
  if (text[at] !== "'") return at + 1;
  STRING_END.lastIndex = at + 1;
  for (let found = STRING_END.exec(text); found; found = STRING_END.exec(text)) {
    if (found[0] === "'") return found.index + 1;
  }
  return text.length;
}

const WORD = /[#\w.+\-"]+/y;

/** The words, strings and marks of a statement, after its number. */
function* tokensOf(statement: string): Generator<string> {
  for (let at = statement.indexOf('=') + 1; at < statement.length; ) {
    WORD.lastIndex = at;
    const end = WORD.test(statement) ? WORD.lastIndex : tokenEnd(statement, at);
    const token = statement.slice(at, end);
    if (token > ' ' && token !== ',' && token[0] !== '/') yield token;
    at = end;
  }
}

export function* referencesIn(statement: string): Generator<number> {
  for (const token of tokensOf(statement)) if (token[0] === '#') yield Number(token.slice(1));
}

export function parseRecords(statement: string, place: string): Records {
  const tokens = tokensOf(statement);
  const next = (): string => tokens.next().value ?? damaged(place, 'a bracket is never closed.');
  const readList = (depth: number): Value[] => {
    checkLimit('levels of nodes', depth, place);
    const values: Value[] = [];
    for (let token = next(); token !== ')'; token = next()) {
      if (token === '(') values.push(readList(depth + 1));
      else values.push(/^[a-z]/i.test(token) ? (readRecord(depth + 1)[0] ?? null) : readSimple(token));
    }
    return values;
  };
  const readRecord = (depth: number): Value[] =>
    next() === '(' ? readList(depth) : damaged(place, 'a type must be followed by its attributes, in brackets.');

  const first = next();
  if (first !== '(') return new Map([[first.toUpperCase(), readRecord(0)]]);
  const records: Records = new Map();
  for (let type = next(); type !== ')'; type = next()) records.set(type.toUpperCase(), readRecord(0));
  return records;
}

function readSimple(token: string): Value {
  if (token[0] === '#') return { id: Number(token.slice(1)) };
  if (token[0] === "'") return unescapeText(token.slice(1, -1));
  if (/^\.[a-z]/i.test(token)) return token.toUpperCase();
  return token === '$' || token === '*' ? null : Number(token);
}

const ESCAPE = /''|\\\\|\\S\\(.)|\\X\\([\dA-F]{2})|\\X([24])\\([\dA-F]*)\\X0\\|\\P[A-I]\\/g;

/** Line breaks are no part of a string. `\S\` and `\X\` give Latin-1, and `\X2\` and `\X4\` runs of Unicode. */
function unescapeText(text: string): string {
  const character = (hex: string): string => String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff));
  return text.replace(/[\r\n]/g, '').replace(ESCAPE, (found, shifted, byte, width, run) => {
    if (shifted) return String.fromCharCode(shifted.charCodeAt(0) + 128);
    if (byte) return character(byte);
    if (width) return run.replace(width === '2' ? /.{4}/g : /.{8}/g, character);
    return found.length === 2 ? found[0] : '';
  });
}
