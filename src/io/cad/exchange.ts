// The exchange structure of ISO 10303-21, in which both STEP and IFC are written: numbered entities that refer to each
// other. It is indexed once, and only the entities that are asked for are parsed.
import { describe } from '../../core/errors.ts';
import { CUT_OFF, checkLimit, damaged } from '../model/faults.ts';
import { decodeText } from '../readers/text.ts';
import { Entity, parseRecords, referencesIn, tokenEnd } from './entity.ts';

const DEFINITION = /#(\d+)\s*=\s*(\w*)/y;
const LONG_STATEMENT = 500;

export class Exchange {
  /** The header's entities, as they are written. */
  private readonly header: string[] = [];
  private readonly text: string;
  /** Where each entity's statement starts, by its number. */
  private readonly starts = new Map<number, number>();
  private readonly idsByType = new Map<string, number[]>();
  /** An assembly lists all its placements in one entity, and each member refers to that. */
  private readonly longEntities = new Map<number, Entity>();
  /** A number that no entity has, nor any above it. */
  readonly freeId: number = 1;

  constructor(bytes: Uint8Array) {
    checkLimit('bytes of STEP or IFC', bytes.length);
    this.text = decodeText(bytes);
    let start = this.skipBlanks(0);
    if (!/^ISO-10303-21/i.test(this.text.slice(start, start + 12))) this.fail(start, 'expected "ISO-10303-21".');
    for (let hasData = false; ; ) {
      const end = this.statementEnd(start);
      DEFINITION.lastIndex = start;
      const [, number, type] = DEFINITION.exec(this.text) ?? [];
      if (number) {
        this.add(Number(number), type.toUpperCase(), start);
        this.freeId = Math.max(this.freeId, Number(number) + 1);
      } else {
        const statement = this.text.slice(start, end);
        if (/^END-ISO/i.test(statement)) break;
        hasData ||= /^DATA\b/i.test(statement);
        if (/^FILE_/i.test(statement)) this.header.push(statement);
        else if (hasData && !/^(DATA|ENDSEC)\b/i.test(statement))
          this.fail(start, `${describe(statement)} is not an entity.`);
      }
      start = this.skipBlanks(end);
    }
  }

  /** The simple entities whose type matches, and whose statement does too. */
  all(type: RegExp, statement?: RegExp): Entity[] {
    const ids = [...this.idsByType].flatMap(([name, list]) => (type.test(name) ? list : []));
    return ids
      .filter((id) => !statement || this.mentions(id, statement))
      .sort((a, b) => a - b)
      .map((id) => this.get(id));
  }

  has(id: number): boolean {
    return this.starts.has(id);
  }

  mentions(id: number, pattern: RegExp): boolean {
    return pattern.test(this.statement(id));
  }

  get(id: number): Entity {
    const known = this.longEntities.get(id);
    if (known) return known;
    const statement = this.statement(id);
    const entity = new Entity(id, parseRecords(statement, `#${id}`), (other) => this.get(other));
    if (statement.length > LONG_STATEMENT) this.longEntities.set(id, entity);
    return entity;
  }

  /** The type of a simple entity, without parsing it. For a complex one, all its types with spaces between. */
  typeOf(id: number): string {
    DEFINITION.lastIndex = this.starts.get(id) ?? this.missing(id);
    return DEFINITION.exec(this.text)?.[2].toUpperCase() || this.get(id).type;
  }

  /** These entities and all that they refer to, directly or not. */
  closure(roots: Iterable<number>): number[] {
    const ids = new Set(roots);
    for (const id of ids) if (this.has(id)) for (const other of referencesIn(this.statement(id))) ids.add(other);
    return [...ids];
  }

  /** A file of its own that holds these entities and some more statements. */
  excerpt(ids: number[], more: string[] = []): Uint8Array {
    const header = ['HEADER;', ...this.header, 'ENDSEC;'];
    const data = ['DATA;', ...ids.map((id) => this.statement(id)), ...more, 'ENDSEC;'];
    return new TextEncoder().encode(['ISO-10303-21;', ...header, ...data, 'END-ISO-10303-21;', ''].join('\n'));
  }

  private add(id: number, type: string, start: number): void {
    if (this.has(id)) this.fail(start, `#${id} is defined twice.`);
    checkLimit('entities', this.starts.set(id, start).size);
    if (!this.idsByType.get(type)?.push(id)) this.idsByType.set(type, [id]);
  }

  private statement(id: number): string {
    const start = this.starts.get(id) ?? this.missing(id);
    return this.text.slice(start, this.statementEnd(start));
  }

  /** Just past the semicolon. */
  private statementEnd(start: number): number {
    const { text } = this;
    for (let at = start; at < text.length; at = tokenEnd(text, at)) if (text[at] === ';') return at + 1;
    return this.fail(text.length, `expected "END-ISO-10303-21;", but the file ends. ${CUT_OFF}`);
  }

  private skipBlanks(start: number): number {
    const { text } = this;
    let at = start;
    while (text.charCodeAt(at) <= 32 || text.startsWith('/*', at)) at = tokenEnd(text, at);
    return at;
  }

  private missing(id: number): never {
    damaged(`#${id}`, 'this entity is referred to, but the file does not hold it. Export the file again.');
  }

  private fail(offset: number, cause: string): never {
    let line = 1;
    for (const _ of this.text.slice(0, offset).matchAll(/\r\n?|\n/g)) line++;
    damaged(`line ${line}`, cause);
  }
}
