import { basename } from 'node:path';

/**
 * Names that tell all parts apart. A name that several files use gets its file before it (`left.stl:bolt`), and one
 * that still repeats gets a number (`bolt#2`).
 */
export function uniqueNames(parts: { name: string; file: string }[]): string[] {
  const files = [...new Set(parts.map(({ file }) => file))];
  const sharedBases = repeatedKeys(files.map((file) => [basename(file), file]));
  const sharedNames = repeatedKeys(parts.map(({ name, file }) => [name, file]));
  const names = parts.map(({ name, file }) =>
    sharedNames.has(name) ? `${sharedBases.has(basename(file)) ? file : basename(file)}:${name}` : name,
  );
  const taken = new Set(names);
  const copies = new Map<string, number>();
  return names.map((name) => {
    let copy = (copies.get(name) ?? 0) + 1;
    while (copy > 1 && taken.has(`${name}#${copy}`)) copy++;
    copies.set(name, copy);
    return copy === 1 ? name : `${name}#${copy}`;
  });
}

/** The keys that come with more than one value. */
function repeatedKeys(entries: [key: string, value: string][]): Set<string> {
  const last = new Map(entries);
  return new Set(entries.filter(([key, value]) => last.get(key) !== value).map(([key]) => key));
}
