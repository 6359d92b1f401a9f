import { OsculateError } from '../../core/errors.ts';
import { importUnbundled } from '../../threads/host.ts';
import { checkLimit } from '../model/faults.ts';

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
  const { readFile, stat } = await importUnbundled<typeof import('node:fs/promises')>('node:fs/promises');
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
  const { dirname, isAbsolute, join } = await importUnbundled<typeof import('node:path')>('node:path');
  return isAbsolute(path) ? path : join(dirname(from), path);
}

export async function pathOfURL(url: string): Promise<string> {
  const { fileURLToPath } = await importUnbundled<typeof import('node:url')>('node:url');
  try {
    return fileURLToPath(url);
  } catch (error) {
    throw accessError('read', error);
  }
}
