// Where bytes come from. A file may name other files, but only ones that sit beside it: never a network address.
import { describe, OsculateError, refuse } from '../../core/errors.ts';
import { isNode } from '../../threads/host.ts';
import { checkLimit, inFile } from '../model/faults.ts';
import { pathOfURL, readFromDisk, resolveOnDisk } from './disk.ts';
import { download } from './web.ts';

/** A path, a URL, or a file's contents. */
export type FileInput = string | URL | ArrayBufferLike | ArrayBufferView | Blob;

/** Supplies a file that a model names, given its path relative to the first file. Undefined means it is missing. */
export type FileResolver = (path: string) => FileInput | undefined | Promise<FileInput | undefined>;

/** A file that has been read. */
export interface Source {
  /** The path, URL or file name, for messages and for its extension. `UNNAMED` for bare bytes. */
  name: string;
  bytes: Uint8Array;
  /** Reads a file that this one names. */
  open(path: string): Promise<Source>;
  /** Hears of a file that this one names but that is not read, such as a texture, so that no output replaces it. */
  mention?(path: string): void;
}

export const UNNAMED = 'the given bytes';

const HAS_SCHEME = /^[a-z][a-z\d+.-]+:/i;

export async function openSource(input: FileInput, resolve?: FileResolver): Promise<Source> {
  const source = await openInput(input);
  return resolve ? { ...source, open: (path) => openResolved(path, resolve) } : source;
}

/** The file's name without its folder, as its stem and its lower-case extension. */
export function splitName(source: Source): { stem: string; extension: string } {
  const file = source.name === UNNAMED ? '' : (source.name.split(/[\\/]/).at(-1) ?? '');
  const dot = file.lastIndexOf('.');
  return dot < 0
    ? { stem: file, extension: '' }
    : { stem: file.slice(0, dot), extension: file.slice(dot + 1).toLowerCase() };
}

async function openInput(input: FileInput): Promise<Source> {
  if (input instanceof URL) return openLocation(input.href);
  if (typeof input === 'string' && /^[^\n]+$/.test(input)) return openLocation(input);
  if (ArrayBuffer.isView(input))
    return inMemory(UNNAMED, new Uint8Array(input.buffer, input.byteOffset, input.byteLength));
  // By tag, since buffers from another frame or realm fail `instanceof`.
  if (/ArrayBuffer\]$/.test(Object.prototype.toString.call(input))) {
    return inMemory(UNNAMED, new Uint8Array(input as ArrayBuffer));
  }
  if (!(input instanceof Blob)) {
    refuse('INVALID_ARGUMENT', 'source', 'a path, a URL or bytes (pass text through a TextEncoder)', input);
  }
  checkLimit('bytes', input.size);
  return inMemory((input as File).name || UNNAMED, new Uint8Array(await input.arrayBuffer()));
}

/** A location that a file had a say in gets no pipes and no redirects. */
export function openLocation(location: string, isNamedByFile = false): Promise<Source> {
  return (isNode() && !/^(https?|blob|data):/i.test(location) ? openPath : openURL)(location, isNamedByFile);
}

function inMemory(name: string, bytes: Uint8Array): Source {
  checkLimit('bytes', bytes.length, name);
  const open = async (path: string): Promise<Source> =>
    cannotOpen(path, 'is a separate file. Load the model by its path or URL, or supply the file with `resolve`.');
  // Decoders refuse shared memory, and another thread could change it after it has been checked.
  return { name, bytes: bytes.buffer instanceof ArrayBuffer ? bytes : bytes.slice(), open };
}

async function openPath(location: string, isNamedByFile: boolean): Promise<Source> {
  const name = /^file:/i.test(location) ? await inFile(location, () => pathOfURL(location)) : location;
  const bytes = await inFile(name, () => readFromDisk(name, isNamedByFile));
  return { name, bytes, open: async (path) => openPath(await resolveOnDisk(name, localPath(path)), true) };
}

async function openURL(location: string, isNamedByFile: boolean): Promise<Source> {
  // Without the query, which may hold a token and would hide the extension.
  const name = /^(data|blob):/i.test(location) ? UNNAMED : location.replace(/[?#].*/, '');
  const { bytes, url } = await inFile(name, () => download(location, isNamedByFile));
  if (!/^https?:/.test(url)) return inMemory(name, bytes);
  const open = async (path: string): Promise<Source> =>
    openURL(new URL(localPath(path).replace(/[%?#\s\p{Cc}]/gu, encodeURIComponent), url).href, true);
  return { name, bytes, open };
}

async function openResolved(path: string, resolve: FileResolver): Promise<Source> {
  const input = (await resolve(path)) ?? cannotOpen(path, 'is missing: `resolve` did not supply it.');
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const { bytes } = await openInput(input);
  return { name: path, bytes, open: (next) => openResolved(HAS_SCHEME.test(next) ? next : folder + next, resolve) };
}

/** Refuses URLs and network shares, and takes Windows' separators. */
function localPath(path: string): string {
  const forward = path.replaceAll('\\', '/');
  if (HAS_SCHEME.test(forward) || forward.startsWith('//')) {
    cannotOpen(
      path,
      'is a URL, and a file may not cause a network request. Save it beside the model, and name it by a relative path.',
    );
  }
  return forward;
}

function cannotOpen(path: string, cause: string): never {
  throw new OsculateError('FILE_ACCESS', `${describe(path)} ${cause}`);
}
