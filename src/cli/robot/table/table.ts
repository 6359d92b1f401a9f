// Opening a joint table: its format, and the limits of its values.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { OsculateError } from '../../../core/errors.ts';
import { checkLimit, inFile, unsupported } from '../../../io/model/faults.ts';
import { parseJSON } from '../../../io/readers/json.ts';
import { streamDecoder } from '../../../io/readers/text.ts';
import { accessError } from '../../../io/sources/disk.ts';
import type { JointDescription } from '../../../robot/description.ts';
import { beyondLimits, type Slot } from '../../../robot/kinematics/configuration.ts';
import { Headings, type Row } from './columns.ts';
import { readCSV } from './csv.ts';
import { readJSONRows } from './json.ts';

/** Enough to hold a table's title and headings. */
const OPENING_BYTES = 65_536;

/** A file up to this size is read through once beforehand, so that a bad row is refused before any result is printed. */
const PROOFREAD_BYTES = 262_144;

const WORKBOOK = /^(504b0304|d0cf11e0)/;

type Chunks = AsyncGenerator<Uint8Array>;

export interface TableOptions {
  joints: JointDescription[];
  /** For angles whose headings give no unit. */
  inDegrees: boolean;
  warn(message: string): void;
  onProgress?(done: number, total: number): void;
}

/** The rows of a file, or with `-` of standard input. Errors and warnings name it. */
export async function* readTable(file: string, options: TableOptions): AsyncGenerator<Row> {
  const name = file === '-' ? 'standard input' : file;
  const warn = (message: string): void => options.warn(`${name}: ${message}`);
  try {
    // A file that cannot be read is refused when it is opened.
    const size = (file !== '-' && (await stat(file).catch(() => null))?.size) || 0;
    if (size > 0 && size <= PROOFREAD_BYTES) {
      for await (const _ of readRows(chunksOf(file), { ...options, warn: () => {} }));
    }
    yield* readRows(
      chunksOf(file, (done) => size > 0 && options.onProgress?.(done, size)),
      { ...options, warn },
    );
  } catch (error) {
    await inFile(name, () => Promise.reject(error));
  }
}

async function* chunksOf(file: string, onRead?: (bytes: number) => void): Chunks {
  try {
    let done = 0;
    // Small chunks, so that how much has been read tells how much has been checked.
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 8192 })) {
      onRead?.(done);
      done += chunk.length;
      yield chunk;
    }
  } catch (error) {
    throw accessError('read', error);
  }
}

export async function* readRows(chunks: Chunks, options: TableOptions): AsyncGenerator<Row> {
  const { joints, inDegrees, warn } = options;
  const headings = new Headings(joints, inDegrees, warn);
  const checked = headings.layout.create();
  const warnedOf = new Set<Slot>();
  let count = 0;
  try {
    for await (const row of await openRows(chunks, headings)) {
      const place = row.line ? `line ${row.line}` : `row ${count + 1}`;
      headings.layout.read(row.values, place, checked, (slot, value) => {
        const isDegrees = headings.degrees.has(slot.at);
        const hint = slot.type === 'prismatic' || isDegrees || inDegrees ? '' : ' For degrees, add --degrees.';
        if (!warnedOf.has(slot)) warn(`${place}: ${beyondLimits(slot, value, isDegrees)}${hint}`);
        warnedOf.add(slot);
      });
      count++;
      yield row;
    }
  } finally {
    await chunks.return(undefined);
  }
  if (count === 0) throw new OsculateError('INVALID_FILE', 'the table has no rows.');
}

async function openRows(chunks: Chunks, headings: Headings): Promise<AsyncIterable<Row> | Iterable<Row>> {
  const first = await gather(chunks, OPENING_BYTES);
  if (WORKBOOK.test(first.toString('hex', 0, 4))) unsupported('this is a workbook. Save the sheet as CSV.');
  const decoder = streamDecoder(first);
  const opening = decoder.decode(first, { stream: true });
  // Also behind a comment or a code fence, so that the fault is named as one of JSON.
  if (/^\s*((\/\/|```).*\r?\n\s*)?(\{|\[\s*[-\d[\]{])/.test(opening)) {
    return readJSONRows(parseJSON(Buffer.concat([first, await gather(chunks, Number.POSITIVE_INFINITY)])), headings);
  }
  async function* rest(): AsyncGenerator<string> {
    for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  }
  return readCSV(opening, rest(), headings);
}

/** At least `length` bytes, or all that are left. */
async function gather(chunks: Chunks, length: number): Promise<Buffer> {
  const gathered: Uint8Array[] = [];
  for (let total = 0; total < length; ) {
    const { value, done } = await chunks.next();
    if (done) break;
    gathered.push(value);
    total += value.length;
    checkLimit('bytes of JSON', total);
  }
  return Buffer.concat(gathered);
}
