import { describe } from '../../core/errors.ts';
import { checkLimit } from '../model/faults.ts';
import { Growing } from '../model/growing.ts';
import { type Model, partAtOrigin, VertexPool } from '../model/model.ts';
import { Polygons } from '../model/polygons.ts';
import type { Source } from '../sources/source.ts';
import { type Run, runsIntoParts } from './obj-parts.ts';
import { Scanner } from './scanner.ts';
import { asciiCompatible } from './text.ts';

/** Statements that say nothing about where the faces are. */
const HARMLESS =
  /^(v[cpw]|s|mg|usemtl|usemap|maplib|bevel|[cd]_interp|lod|(shadow|trace)_obj|[cs]tech|cstype|deg|bmat|step|parm|trim|hole|scrv|sp|end|con)$/;

const NOT_FACES = /^(l|p|curv2?|surf)$/;

/** A vertex or a face with a letter lost, added or changed. */
const DAMAGED = /^([vf]\S?|\Sv)(\s+[-+.\d]\S*){3}|^[^a-z]|^[vf]\d/i;

/** A line break, unless a statement follows it: a comment or a name may end in the backslash of a Windows folder. */
const CONTINUATION = /^(\r\n?|\n)(?!\n|[ \t]*(v[nt]?|f|o|g)[ \t])/i;

/** Finding a warning's line costs a pass over the file. */
const MOST_WARNINGS = 16;

const SLASH = 47;

/** A line may list several files, or one with spaces in its name. */
const librariesIn = (line: string): string[] => [line, ...line.split(/\s+/)];

export function readOBJ({ bytes, mention }: Source): Model {
  return new ObjReader(new Scanner(asciiCompatible(bytes), CONTINUATION), mention).read();
}

class ObjReader {
  private readonly coordinates = new Growing(Float64Array);
  private readonly faces = new Polygons();
  private readonly runs: Run[] = [{ object: null, group: '', first: 0, end: 0 }];
  /** The first warning about each keyword. */
  private readonly warnings = new Map<string, string>();
  /** A face may come before its vertices, so the highest index is checked at the end. */
  private readonly highest = { index: 0, offset: 0 };

  constructor(
    private readonly scanner: Scanner,
    private readonly mention: Source['mention'],
  ) {}

  read(): Model {
    const { scanner, faces, highest } = this;
    while (scanner.nextWord()) this.readStatement();
    const vertices = this.coordinates.view();
    const count = vertices.length / 3;
    if (highest.index > count) this.outOfRange(highest.index, highest.offset);
    const warnings = [...this.warnings.values()];
    if (highest.index < count && this.runs.at(-1)?.end === this.runs.at(-1)?.first) {
      warnings.push(`the last ${count - highest.index} vertices belong to no face. The file may be cut off.`);
    }
    const pool = new VertexPool(vertices);
    const parts = runsIntoParts(this.runs, faces, vertices);
    return { parts: parts.map(({ name, indices }) => partAtOrigin(name, pool.extract(indices))), unit: null, warnings };
  }

  private readStatement(): void {
    const { scanner, runs } = this;
    if (scanner.take('v')) this.readVertex();
    else if (scanner.take('f') || scanner.take('fo')) this.readFace();
    else if (scanner.take('vn') || scanner.take('vt')) scanner.skipLine();
    else if (scanner.take('o')) this.startRun({ name: scanner.name() }, '');
    else if (scanner.take('g')) this.startRun(runs[runs.length - 1].object, scanner.name());
    else if (scanner.take('mtllib')) for (const path of librariesIn(scanner.name())) this.mention?.(path);
    else this.skipStatement();
  }

  private startRun(object: Run['object'], group: string): void {
    checkLimit('parts', this.runs.length);
    this.runs.push({ object, group, first: this.faces.count, end: this.faces.count });
  }

  private readVertex(): void {
    const { scanner, coordinates } = this;
    for (let axis = 0; axis < 3; axis++) coordinates.push(scanner.number());
    checkLimit('vertices', coordinates.length / 3);
    // A weight or a colour may follow. Anything else suggests lines run together.
    while (scanner.hasWord()) scanner.number(true);
  }

  private readFace(): void {
    const { scanner, faces } = this;
    let corners = 0;
    for (; scanner.hasWord(); corners++) faces.corners.push(this.readCorner());
    if (corners < 3) scanner.expected('a face of three or more vertices');
    faces.close();
    this.runs[this.runs.length - 1].end = faces.count;
  }

  /** Reads `v`, `v/vt`, `v//vn` or `v/vt/vn`, and returns the vertex's number from zero. */
  private readCorner(): number {
    const { scanner, highest } = this;
    const { bytes, offset: start } = scanner;
    const written = scanner.digits();
    for (let i = 0; i < 2 && scanner.takeByte(SLASH); i++) scanner.digits();
    // Some programs end every corner with a slash.
    const cutOff = scanner.offset === bytes.length && bytes.at(-1) === SLASH && bytes[start - 2] !== SLASH;
    if (Number.isNaN(written) || cutOff || !scanner.endsWord()) scanner.expected('a vertex index', start);
    const index = written < 0 ? this.coordinates.length / 3 + written + 1 : written;
    if (index < 1) this.outOfRange(written, start);
    if (index > highest.index) {
      highest.index = index;
      highest.offset = start;
    }
    return index - 1;
  }

  private outOfRange(index: number, offset: number): never {
    const count = this.coordinates.length / 3;
    this.scanner.fail(`vertex index ${index} is out of range: there are ${count} vertices, counted from 1.`, offset);
  }

  private skipStatement(): void {
    const { scanner } = this;
    const start = scanner.offset;
    const keyword = scanner.word().toLowerCase();
    if (NOT_FACES.test(keyword)) {
      this.warn(keyword, start, 'is left out: only faces are read, not points, lines or free-form geometry.');
    } else if (!HARMLESS.test(keyword)) {
      // Passing over what may be a damaged vertex or face would shift every index after it, or leave a hole.
      if (DAMAGED.test(`${keyword} ${scanner.name()}`)) {
        scanner.expected('an OBJ statement such as "v" or "f"', start);
      }
      this.warn(keyword, start, 'is not an OBJ statement, and is left out.');
    }
    scanner.skipLine();
  }

  private warn(keyword: string, offset: number, text: string): void {
    const { scanner, warnings } = this;
    if (warnings.has(keyword) || warnings.size === MOST_WARNINGS) return;
    warnings.set(keyword, `${scanner.place(offset)}: ${describe(keyword)} ${text}`);
  }
}
