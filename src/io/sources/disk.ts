import { OsculateError } from '../../base/errors.ts';
import { checkLimit } from '../model/faults.ts';

interface Builtins {
  'node:fs/promises': typeof import('node:fs/promises');
  'node:path': typeof import('node:path');
  'node:url': typeof import('node:url');
}

/** Imports by a name that bundlers cannot see, so that they leave Node's modules out of browser bundles. */
function builtin<Name extends keyof Builtins>(name: Name): Promise<Builtins[Name]> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}

export function hasDisk(): boolean {
  return globalThis.process?.versions?.node !== undefined;
}

const CAUSES: Record<string, string | undefined> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

/** Puts a failure of the file system into plain words. */
export function accessError(action: 'read' | 'written', error: unknown): OsculateError {
  if (error instanceof OsculateError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new OsculateError('FILE_ACCESS', `cannot be ${action}: ${CAUSES[code] ?? message}.`, { cause: error });
}

/** The user may name a pipe. A file may not, since reading a pipe or a device need never end. */
export async function readFromDisk(path: string, isNamedByFile: boolean): Promise<Uint8Array> {
  const { readFile, stat } = await builtin('node:fs/promises');
  try {
    const status = await stat(path);
    const isAllowed =
      status.isFile() || status.isDirectory() || (!isNamedByFile && (status.isFIFO() || status.isSocket()));
    if (!isAllowed) throw new Error('it is not an ordinary file');
    checkLimit('bytes', status.size);
    const { buffer, byteOffset, length } = await readFile(path);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    throw accessError('read', error);
  }
}

export async function resolveOnDisk(from: string, path: string): Promise<string> {
  const { dirname, isAbsolute, join } = await builtin('node:path');
  return isAbsolute(path) ? path : join(dirname(from), path);
}

export async function pathOfURL(url: string): Promise<string> {
  const { fileURLToPath } = await builtin('node:url');
  try {
    return fileURLToPath(url);
  } catch (error) {
    throw accessError('read', error);
  }
}
