import { unsupported } from '../../model/faults.ts';
import { NUMBER_TYPES, type NumberType } from '../numbers.ts';
import type { Scanner } from '../scanner.ts';

export interface Property {
  name: string;
  type: NumberType;
  /** For a list, the type of the length that comes before its items. */
  lengthType: NumberType | null;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
  /** Where the header declares it. */
  offset: number;
}

const ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

export interface Header {
  encoding: (typeof ENCODINGS)[number];
  elements: Element[];
}

/** The original names of `NUMBER_TYPES`, in its order. */
const OLD_NAMES = ['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'float', 'double'];

/** Lines that are skipped. Older versions of Blender sign a file with "Created by", outside any comment. */
const REMARKS = ['comment', 'obj_info', 'created'];

const [RETURN, LINE_FEED] = [13, 10];

/** Leaves the scanner at the first byte of data. */
export function readHeader(scanner: Scanner): Header {
  if (!scanner.nextWord() || !scanner.take('ply')) scanner.expected('"ply"');
  const endsInReturnAlone = scanner.bytes[scanner.offset] === RETURN && scanner.bytes[scanner.offset + 1] !== LINE_FEED;
  let encoding: Header['encoding'] | undefined;
  const elements: Element[] = [];
  for (scanner.nextWord(); !scanner.take('end_header'); scanner.nextWord()) {
    const element = elements.at(-1);
    if (REMARKS.some((keyword) => scanner.take(keyword))) scanner.skipLine();
    else if (scanner.take('format')) encoding = readFormat(scanner);
    else if (scanner.take('element')) elements.push(readElement(scanner));
    else if (element && scanner.take('property')) element.properties.push(readProperty(scanner));
    else scanner.expected(`"element", ${element ? '"property", ' : ''}"comment" or "end_header"`);
    scanner.endLine();
  }
  if (!encoding) scanner.fail('the header has no "format" line.');
  // Exactly one line ending: binary data may itself start with a line feed.
  scanner.endLine();
  scanner.skipLine();
  if (!(scanner.takeByte(RETURN) && endsInReturnAlone)) scanner.takeByte(LINE_FEED);
  return { encoding, elements };
}

function readFormat(scanner: Scanner): Header['encoding'] {
  scanner.hasWord();
  const encoding = ENCODINGS.find((name) => scanner.take(name)) ?? scanner.expected(ENCODINGS.join(', or '));
  const version = scanner.number();
  if (version !== 1) unsupported(`PLY version ${version} is not read. Export as version 1.0.`);
  return encoding;
}

function readElement(scanner: Scanner): Element {
  const name = scanner.word().toLowerCase();
  const offset = scanner.offset;
  const count = scanner.number();
  if (!Number.isInteger(count) || count < 0) scanner.expected('a count', offset);
  return { name, count, properties: [], offset };
}

function readProperty(scanner: Scanner): Property {
  const lengthType = scanner.hasWord() && scanner.take('list') ? readType(scanner) : null;
  const type = readType(scanner);
  // Scanning programs let users name their own properties, spaces and all.
  return { name: (scanner.name() || scanner.expected('a name')).toLowerCase(), type, lengthType };
}

function readType(scanner: Scanner): NumberType {
  scanner.hasWord();
  const found = Object.entries(NUMBER_TYPES).find(([name], i) => scanner.take(name) || scanner.take(OLD_NAMES[i]));
  return found?.[1] ?? scanner.expected('a type such as "float" or "int"');
}
