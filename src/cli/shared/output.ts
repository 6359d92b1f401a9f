// The files that the command writes.
import { access, constants, open, readlink, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { inFile } from '../../io/model/faults.ts';
import { accessError } from '../../io/sources/disk.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const find = (file: string) => stat(file, { bigint: true }).catch(() => null);

/** Refuses, before the long work, a path that cannot be written or that is one of `inputs` under any name. */
export function checkOutput(path: string, inputs: string[]): Promise<void> {
  return writing(path, async (target) => {
    await access(`${dirname(target)}/`, constants.W_OK);
    const existing = await find(target);
    if (!existing) return;
    if (!existing.isFile()) throw new Error('it is not an ordinary file');
    for (const input of await Promise.all(inputs.map(find))) {
      if (input?.ino === existing.ino && input.dev === existing.dev) {
        throw new Error('it is an input, or an input refers to it. Name another file');
      }
    }
    await access(target, constants.W_OK);
  });
}

/** An earlier file is replaced only by a whole new one, which keeps its mode. */
export function writeOutput(path: string, contents: string | Uint8Array): Promise<void> {
  return writing(path, (target) =>
    holdingSignals(async (signal) => {
      const existing = await find(target);
      const draft = `${dirname(target)}/.osculate-${process.pid}-${crypto.randomUUID().slice(0, 8)}.tmp`;
      const file = await open(draft, 'wx');
      try {
        if (existing) await file.chmod(Number(existing.mode));
        await file.writeFile(contents, { signal });
        await file.close();
        await rename(draft, target);
      } finally {
        await file.close();
        await rm(draft, { force: true });
      }
    }),
  );
}

/** Ctrl-C aborts the work, and ends the process only once the work has tidied up. */
async function holdingSignals(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const abort = (name: NodeJS.Signals): void => controller.abort(name);
  for (const name of SIGNALS) process.on(name, abort);
  try {
    await work(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, abort);
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason);
  }
}

/** Where a path leads through symbolic links, also when nothing is there yet. */
async function targetOf(path: string): Promise<string> {
  return realpath(path).catch(async (error) => {
    if (error.code !== 'ENOENT') throw error;
    const link = await readlink(path).catch(() => null);
    return link === null ? path : targetOf(resolve(await realpath(dirname(path)), link));
  });
}

function writing(path: string, work: (target: string) => Promise<void>): Promise<void> {
  return inFile(path, () =>
    targetOf(path)
      .then(work)
      .catch((error) => Promise.reject(accessError('written', error))),
  );
}
