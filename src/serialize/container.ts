// The container format of a serialized shape. All numbers are little-endian.
//
//   bytes 0-3    "OSCL"
//   4-7          format version
//   8-11         CRC-32 of everything after it
//   12-15        length of the manifest
//   then         the manifest, as UTF-8 JSON, and the arrays, each padded to a multiple of 8 bytes
//
// In the manifest, `{ "array": type, "at": offset after the padded manifest, "length": count }` stands for an array.
import { OsculateError, refuse } from '../core/errors.ts';
import { damaged } from '../core/stored.ts';

const VERSION = 1;
const MAGIC = 0x4c43534f;
const HEADER = 16;
const ARRAYS = { f64: Float64Array, u32: Uint32Array, i32: Int32Array, u16: Uint16Array };

type StoredArray = Float64Array | Uint32Array | Int32Array | Uint16Array;

const padded = (length: number): number => Math.ceil(length / 8) * 8;

function crc32(bytes: Uint8Array): number {
  const table = new Int32Array(256).map((_, byte) => {
    let remainder = byte;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (0xedb88320 & -(remainder & 1));
    return remainder;
  });
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Packs JSON data in which typed arrays may stand anywhere. */
export function pack(content: unknown): Uint8Array {
  const arrays: [number, StoredArray][] = [];
  let end = 0;
  const text = JSON.stringify(content, (_, value) => {
    const array = Object.entries(ARRAYS).find(([, Type]) => value instanceof Type)?.[0];
    if (array === undefined) return value;
    const at = end;
    arrays.push([at, value]);
    end += padded(value.byteLength);
    return { array, at, length: value.length };
  });
  const manifest = new TextEncoder().encode(text);
  const start = HEADER + padded(manifest.length);
  const bytes = new Uint8Array(start + end);
  bytes.set(manifest, HEADER);
  for (const [at, { buffer, byteOffset, byteLength }] of arrays)
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), start + at);
  const header = new DataView(bytes.buffer);
  header.setUint32(0, MAGIC, true);
  header.setUint32(4, VERSION, true);
  header.setUint32(12, manifest.length, true);
  header.setUint32(8, crc32(bytes.subarray(12)), true);
  return bytes;
}

function asBytes(input: unknown): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (/ArrayBuffer]$/.test(Object.prototype.toString.call(input))) return new Uint8Array(input as ArrayBuffer);
  refuse('INVALID_ARGUMENT', 'bytes', 'the Uint8Array or ArrayBuffer that serialize gave', input);
}

/** The reverse of `pack`. The arrays are copies. */
export function unpack(input: unknown): unknown {
  const bytes = asBytes(input);
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < HEADER || header.getUint32(0, true) !== MAGIC) {
    throw new OsculateError(
      'INVALID_FILE',
      'These bytes are not a serialized shape: they do not start with "OSCL" and a header.',
    );
  }
  const version = header.getUint32(4, true);
  if (version > VERSION) {
    throw new OsculateError(
      'UNSUPPORTED_FORMAT',
      `This shape was serialized in format version ${version}, and this release reads up to ${VERSION}. Upgrade osculate.`,
    );
  }
  if (version === 0 || crc32(bytes.subarray(12)) !== header.getUint32(8, true)) damaged('it is cut off or changed');
  const manifestEnd = HEADER + header.getUint32(12, true);

  // Arrays follow one another, so a small file cannot ask for its bytes many times over.
  let next = padded(manifestEnd);
  const revive = (_: string, value: { array?: string; at: number; length: number } | null): unknown => {
    if (typeof value?.array !== 'string') return value;
    const Type = Object.hasOwn(ARRAYS, value.array)
      ? ARRAYS[value.array as keyof typeof ARRAYS]
      : damaged('an array has no type');
    const [start, size] = [padded(manifestEnd) + value.at, value.length * Type.BYTES_PER_ELEMENT];
    if (start !== next || !(Number.isInteger(value.length) && size >= 0 && start + size <= bytes.length))
      damaged('an array is out of place');
    next += padded(size);
    return new Type(bytes.slice(start, start + size).buffer);
  };
  try {
    return JSON.parse(new TextDecoder().decode(bytes.slice(HEADER, manifestEnd)), revive);
  } catch (error) {
    if (error instanceof OsculateError) throw error;
    damaged('its manifest is not JSON');
  }
}
