import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path in bench/.cache. Its name changes whenever one of `sources`, the files it is made from, does. */
export function cachePath(name: string, sources: string[] = []): string {
  const folder = fileURLToPath(new URL('../.cache/', import.meta.url));
  mkdirSync(folder, { recursive: true });
  if (sources.length === 0) return join(folder, name);
  const hash = createHash('sha1');
  for (const source of sources) hash.update(readFileSync(new URL(source, import.meta.url)));
  return join(folder, `${hash.digest('hex').slice(0, 8)}-${name}`);
}
