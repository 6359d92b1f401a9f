// Checks that imports run one way, between the folders of src and between its files, those of types included.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** The folders that 2D and 3D share. */
const SHARED = ['core', 'math', 'bvh', 'broadphase', 'world', 'character'];

/** A folder imports only from those before it. `index.ts`, the 3D entry, has a place among them. */
const LAYERS = [
  ...SHARED,
  ...['convex', 'geometry', 'query', 'shapes', 'serialize', 'scene', 'decompose', 'index.ts'],
  ...['2d', 'threads', 'simd', 'batch', 'io', 'robot', 'three', 'check', 'cli'],
];

/** These may reach only the listed folders, so that the plane carries no 3D shape or solver. */
const CONFINED: Record<string, string[]> = { '2d': SHARED };

/** The entries that run in any JavaScript runtime, and the packages that they may import, each with where from. */
const PORTABLE_ENTRIES = ['index.ts', '2d/index.ts'];
const PORTABLE_PACKAGES: Record<string, string> = { 'robust-predicates': '', earcut: '2d/decompose/' };

/** The formatter's single quotes and semicolons make a pattern enough. */
const SPECIFIER = /^(?:import|export)\b[^;'=]*?\bfrom '([^']+)'|^import '([^']+)'|\bimport\(\s*'([^']+)'/gm;

interface Imports {
  /** Paths within src. */
  files: string[];
  packages: string[];
}

function readImports(root: string, file: string): Imports {
  const code = readFileSync(posix.join(root, file), 'utf8').replace(/^\s*(\/\/|\/?\*).*$/gm, '');
  const specifiers = Array.from(code.matchAll(SPECIFIER), (match) => match[1] ?? match[2] ?? match[3]);
  return {
    files: specifiers.filter((path) => path.startsWith('.')).map((path) => posix.join(posix.dirname(file), path)),
    packages: specifiers.filter((path) => !path.startsWith('.')),
  };
}

const layerOf = (file: string): string => file.split('/')[0];

function* directionFaults(graph: Map<string, Imports>): Generator<string> {
  for (const [file, { files }] of graph) {
    const layer = layerOf(file);
    if (!LAYERS.includes(layer)) {
      yield `${file} is in no layer: give ${layer} a place in scripts/check-imports.ts`;
      continue;
    }
    const allowed = [layer, ...(CONFINED[layer] ?? LAYERS.slice(0, LAYERS.indexOf(layer)))];
    for (const target of files) {
      if (!allowed.includes(layerOf(target)))
        yield `${file} imports ${target}, but ${layer} may not use ${layerOf(target)}`;
    }
  }
}

function* portabilityFaults(graph: Map<string, Imports>): Generator<string> {
  const reached = new Set(PORTABLE_ENTRIES);
  for (const file of reached) {
    const { files = [], packages = [] } = graph.get(file) ?? {};
    for (const target of files) reached.add(target);
    for (const name of packages) {
      const allowed = name in PORTABLE_PACKAGES && file.startsWith(PORTABLE_PACKAGES[name]);
      if (!allowed) yield `${file} imports ${name}, but is part of an entry that runs anywhere`;
    }
  }
}

/** By depth-first search. Each circle is named once, by the import that closes it. */
function* circleFaults(graph: Map<string, Imports>): Generator<string> {
  const finished = new Set<string>();
  function* visit(file: string, path: string[]): Generator<string> {
    if (path.includes(file))
      yield `These files import each other in a circle: ${[...path.slice(path.indexOf(file)), file].join(' → ')}`;
    else if (!finished.has(file)) {
      for (const target of new Set(graph.get(file)?.files)) yield* visit(target, [...path, file]);
      finished.add(file);
    }
  }
  for (const file of graph.keys()) yield* visit(file, []);
}

const root = process.argv[2] ?? 'src';
const sources = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replaceAll(sep, '/'));
const graph = new Map(sources.map((file) => [file, readImports(root, file)]));
const faults = [...directionFaults(graph), ...portabilityFaults(graph), ...circleFaults(graph)];
console.log([...faults, `${sources.length} files, ${faults.length} imports out of place.`].join('\n'));
if (faults.length > 0) process.exitCode = 1;
