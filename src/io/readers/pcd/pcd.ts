// Reads the Point Cloud Library's PCD. Its VIEWPOINT says where the sensor was, and moves no point.
import { describe } from '../../../core/errors.ts';
import { CUT_OFF, checkLimit, damaged } from '../../model/faults.ts';
import { type Model, modelOfPoints } from '../../model/model.ts';
import { NUMBER_TYPES, type NumberType } from '../numbers.ts';
import { Scanner } from '../scanner.ts';
import { asciiCompatible, viewOf } from '../text.ts';
import { unpackLZF } from './lzf.ts';

const KEYWORDS = ['version', 'fields', 'columns', 'size', 'type', 'count', 'width', 'height', 'viewpoint', 'points'];
const ENCODINGS = ['ascii', 'binary', 'binary_compressed'] as const;
const KINDS: Record<string, string | undefined> = { f: 'float', i: 'int', u: 'uint' };

interface PointField {
  name: string;
  /** Undefined for a type that is only skipped. */
  type: NumberType | undefined;
  /** How many values, and how many bytes, it has in each point. */
  values: number;
  bytes: number;
}

export function readPCD(bytes: Uint8Array): Model {
  const scanner = new Scanner(asciiCompatible(bytes));
  const { fields, count } = readHeader(scanner);
  const axes = ['x', 'y', 'z'].map((name) => {
    const found = fields.find((field) => field.name === name && field.type && field.values === 1);
    return found ?? scanner.fail(`there is no field "${name}" that holds one number.`);
  });
  scanner.hasWord();
  const encoding = ENCODINGS.find((name) => scanner.take(name)) ?? scanner.expected(ENCODINGS.join(', or '));
  if (encoding === 'ascii') return modelOfPoints(readText(scanner, fields, axes, count));
  scanner.skipLine();
  const body = scanner.bytes.subarray(scanner.bytes.indexOf(10, scanner.offset) + 1 || scanner.bytes.length);
  return modelOfPoints(readBinary(body, encoding === 'binary_compressed', fields, axes, count));
}

/** Leaves the scanner after the word DATA. */
function readHeader(scanner: Scanner): { fields: PointField[]; count: number } {
  const lines = new Map<string, string[]>();
  for (scanner.nextWord(); !scanner.take('data'); scanner.nextWord()) {
    const words: string[] = [];
    lines.set(
      KEYWORDS.find((keyword) => scanner.take(keyword)) ?? scanner.expected('"FIELDS", "POINTS" or "DATA"'),
      words,
    );
    while (scanner.hasWord()) checkLimit('fields of a point', words.push(scanner.word().toLowerCase()));
  }
  const whole = (keyword: string, at: number, usual?: number): number => {
    const word = lines.has(keyword) ? lines.get(keyword)?.[at] : usual;
    if (/^\d{1,12}$/.test(`${word}`)) return Number(word);
    return scanner.fail(`the header's ${keyword.toUpperCase()} needs a whole number, but has ${describe(word ?? '')}.`);
  };
  const fields = (lines.get('fields') ?? lines.get('columns') ?? []).map((name, i): PointField => {
    const [size, values] = [whole('size', i, 4), whole('count', i, 1)];
    const type = `${KINDS[lines.get('type')?.[i] ?? 'f']}${8 * size}` as keyof typeof NUMBER_TYPES;
    return { name, type: NUMBER_TYPES[type], values, bytes: size * values };
  });
  const count = lines.has('points') ? whole('points', 0) : whole('width', 0) * whole('height', 0, 1);
  checkLimit('points', count);
  return { fields, count };
}

function readText(scanner: Scanner, fields: PointField[], axes: PointField[], count: number): Float64Array {
  if (count > scanner.bytes.length / 6) scanner.fail(`${count} points are more than the file can hold. ${CUT_OFF}`);
  const points = new Float64Array(3 * count);
  // Padding has the name "_", and is not written as text.
  const written = fields.filter(({ name }) => name !== '_');
  for (let point = 0; point < count; point++) {
    scanner.endLine();
    scanner.nextWord();
    for (const field of written) {
      const axis = axes.indexOf(field);
      if (axis >= 0) points[3 * point + axis] = scanner.number(true);
      else for (let i = 0; i < field.values; i++) scanner.skipWord();
    }
  }
  if (scanner.nextWord()) scanner.fail('there is more data than the header counts. Export the file again.');
  return points;
}

/** Plain data lists point after point. Compressed data lists field after field, without the padding. */
function readBinary(
  body: Uint8Array,
  isPacked: boolean,
  all: PointField[],
  axes: PointField[],
  count: number,
): Float64Array {
  const fields = all.filter(({ name }) => !isPacked || name !== '_');
  const bytesIn = (some: PointField[]): number => some.reduce((sum, { bytes }) => sum + bytes, 0);
  const length = count * bytesIn(fields);
  checkLimit('bytes', length);
  // Two sizes come first: packed, and unpacked.
  const needed = isPacked ? 8 + (body.length < 8 ? 0 : viewOf(body).getUint32(0, true)) : length;
  if (body.length < needed) damaged('the data', `it should hold ${needed} bytes, but holds ${body.length}. ${CUT_OFF}`);
  const data = isPacked ? unpackLZF(body.subarray(8, needed), length) : body;
  const view = viewOf(data ?? damaged('the data', `it does not unpack to ${count} points. Export the file again.`));
  const points = new Float64Array(3 * count);
  for (const [axis, field] of axes.entries()) {
    const before = bytesIn(fields.slice(0, fields.indexOf(field)));
    const [start, stride] = isPacked ? [before * count, field.bytes] : [before, bytesIn(fields)];
    const { read } = field.type as NumberType;
    for (let point = 0; point < count; point++) points[3 * point + axis] = read(view, start + stride * point, true);
  }
  return points;
}
