// Opening a joint table: its encoding, its format, and the limits of its values.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { OsculateError } from '../../../base/errors.ts';
import { checkLimit, inFile, unsupported } from '../../../io/model/faults.ts';
import { parseJSON } from '../../../io/readers/json.ts';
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
    const size = file === '-' ? 0 : (await stat(file).catch(refuseAccess)).size;
    if (size > 0 && size <= PROOFREAD_BYTES) await proofread(file, options);
    const onRead = size > 0 ? (done: number): void => options.onProgress?.(done, size) : undefined;
    yield* readRows(chunksOf(file, onRead), { ...options, warn });
  } catch (error) {
    await inFile(name, () => Promise.reject(error));
  }
}

async function proofread(file: string, options: TableOptions): Promise<void> {
  const rows = readRows(chunksOf(file), { ...options, warn: () => {} });
  while (!(await rows.next()).done);
}

async function* chunksOf(file: string, onRead?: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  try {
    let done = 0;
    // Small chunks, so that how much has been read tells how much has been checked.
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 8192 })) {
      onRead?.(done);
      done += chunk.length;
      yield chunk;
    }
  } catch (error) {
    refuseAccess(error);
  }
}

function refuseAccess(error: unknown): never {
  throw accessError('read', error);
}

export async function* readRows(chunks: AsyncGenerator<Uint8Array>, options: TableOptions): AsyncGenerator<Row> {
  const { joints, inDegrees, warn } = options;
  const headings = new Headings(joints, inDegrees, warn);
  const checked = headings.layout.create();
  const warnedOf = new Set<Slot>();
  let count = 0;
  try {
    for await (const row of await openRows(chunks, headings)) {
      const place = row.line ? `line ${row.line}` : `row ${count + 1}`;
      headings.layout.read(row.values, place, checked, (slot, value) => {
        const hint = slot.type === 'prismatic' || inDegrees ? '' : ' For degrees, add --degrees.';
        if (!warnedOf.has(slot)) warn(`${place}: ${beyondLimits(slot, value)}${hint}`);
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

async function openRows(
  chunks: AsyncGenerator<Uint8Array>,
  headings: Headings,
): Promise<AsyncIterable<Row> | Iterable<Row>> {
  const first = await gather(chunks, OPENING_BYTES);
  if (/^(504b0304|d0cf11e0)/.test(first.toString('hex', 0, 4)))
    unsupported('this is a workbook. Save the sheet as CSV.');
  const decoder = new TextDecoder(encodingOf(first));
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
async function gather(chunks: AsyncGenerator<Uint8Array>, length: number): Promise<Buffer> {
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

/** Spreadsheets write UTF-8, UTF-16 with a byte order mark, or Windows-1252. */
function encodingOf(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe' || mark === 'feff') return mark === 'fffe' ? 'utf-16le' : 'utf-16be';
  return new TextDecoder().decode(bytes, { stream: true }).includes('\ufffd') ? 'windows-1252' : 'utf-8';
}
