import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll } from 'vitest';

export const MAIN = resolve('dist/cli/main.js');

/** A temporary folder that holds `files`, given as text, bytes or JSON data by path. Call it outside any test. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'osculate-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof data === 'string' || data instanceof Uint8Array ? data : JSON.stringify(data),
    );
  }
  return folder;
}

/** Runs the built command in a folder. Words are given as a list, or as one string to split at spaces. */
export function osculate(cwd, words): Promise<{ status: number; stdout: string; stderr: string }> {
  const list = typeof words === 'string' ? words.split(' ').filter(Boolean) : words;
  return new Promise((done) => {
    execFile(process.execPath, [MAIN, ...list], { cwd }, (error, stdout, stderr) => {
      done({ status: error ? Number(error.code) : 0, stdout, stderr });
    });
  });
}
