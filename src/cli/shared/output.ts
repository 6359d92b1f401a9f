// The files that the command writes.
import { access, constants, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { inFile } from '../../io/model/faults.ts';
import { accessError } from '../../io/sources/disk.ts';

/** Refuses, before the long work, a path that cannot be written or that is one of `inputs` under any name. */
export function checkOutput(path: string, inputs: string[]): Promise<void> {
  const find = (file: string) => stat(file, { bigint: true }).catch(() => null);
  return writing(path, async () => {
    await access(`${dirname(path)}/`, constants.W_OK);
    const existing = await find(path);
    if (!existing) return;
    if (!existing.isFile()) throw new Error('it is not an ordinary file');
    for (const input of await Promise.all(inputs.map(find))) {
      if (input?.ino === existing.ino && input.dev === existing.dev)
        throw new Error('it is an input. Name another file');
    }
    await access(path, constants.W_OK);
  });
}

/** An earlier file is replaced only by a whole new one. */
export function writeOutput(path: string, contents: string | Uint8Array): Promise<void> {
  const draft = `${dirname(path)}/.osculate-${process.pid}.tmp`;
  return writing(path, async () => {
    await writeFile(draft, contents);
    await rename(draft, path);
  }).finally(() => rm(draft, { force: true }));
}

function writing(path: string, work: () => Promise<void>): Promise<void> {
  return inFile(path, () => work().catch((error) => Promise.reject(accessError('written', error))));
}
