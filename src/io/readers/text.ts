import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import isutf8 from 'isutf8';

/** The package's types describe an ES module, but it ships as CommonJS. */
const isUtf8 = isutf8 as unknown as (bytes: Uint8Array) => boolean;

/** What a byte order mark says, or UTF-8, or else Windows-1252, which spreadsheets and older CAD programs write. */
function encodingOf(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

/** Within a file, a byte order mark is a stray character, which a message must be able to show. */
export function decodeText(bytes: Uint8Array, isWithinFile = false): string {
  return new TextDecoder(encodingOf(bytes), { ignoreBOM: isWithinFile }).decode(bytes);
}

/** For text that arrives in chunks. The first may end within a character. */
export function streamDecoder(first: Uint8Array): InstanceType<typeof TextDecoder> {
  return new TextDecoder(encodingOf(first.subarray(0, first.findLastIndex((byte) => byte < 128) + 1)));
}

/** Text as bytes in which ASCII is itself: a byte order mark is dropped, and UTF-16 is recoded. */
export function asciiCompatible(bytes: Uint8Array): Uint8Array {
  const marked = getBOMEncoding(bytes);
  if (marked === 'utf-8') return bytes.subarray(3);
  return marked ? new TextEncoder().encode(decodeText(bytes)) : bytes;
}

/** The start of a file as text, for telling formats apart. */
export function opening(bytes: Uint8Array, length: number): string {
  return legacyHookDecode(bytes.subarray(0, length));
}

/** Exporters don't all escape their paths, so a stray `%` stands for itself. */
export function unescapeURI(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
