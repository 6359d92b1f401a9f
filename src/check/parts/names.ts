import { numberRepeats } from '../../io/model/ids.ts';

const basename = (file: string): string => file.slice(file.search(/[^\\/]*$/));

/**
 * Names that tell all parts apart. A name that several files use gets its file before it (`left.stl:bolt`), and one
 * that still repeats gets a number (`bolt#2`).
 */
export function uniqueNames(parts: { name: string; file: string }[]): string[] {
  const files = [...new Set(parts.map(({ file }) => file))];
  const sharedBases = repeatedKeys(files.map((file) => [basename(file), file]));
  const sharedNames = repeatedKeys(parts.map(({ name, file }) => [name, file]));
  return numberRepeats(
    parts.map(({ name, file }) =>
      sharedNames.has(name) ? `${sharedBases.has(basename(file)) ? file : basename(file)}:${name}` : name,
    ),
  );
}

/** A name or an id without the numbers that depend on the order of the parts. */
export function unnumbered(name: string): string {
  return name.replace(/#\d+(?=$|[#/])/g, '');
}

/** The keys that come with more than one value. */
function repeatedKeys(entries: [key: string, value: string][]): Set<string> {
  const last = new Map(entries);
  return new Set(entries.filter(([key, value]) => last.get(key) !== value).map(([key]) => key));
}
