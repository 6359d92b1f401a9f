// Checks the direction of imports between the folders of src, those of types included.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** A folder imports only from those before it. `index.ts`, the 3D entry, has a place among them. */
const LAYERS = [
  ...['base', 'math', 'hull', 'bvh', 'broad', 'world', 'shapes', 'solvers', 'concave', 'queries', 'motion'],
  ...['formats', 'scene', 'decompose', 'index.ts', 'planar', 'batch', 'io', 'robot', 'three', 'cli'],
];

/** These may reach only the listed folders, so that the plane carries no 3D shape or solver. */
const CONFINED: Record<string, string[]> = {
  world: ['base', 'math', 'bvh', 'broad'],
  planar: ['base', 'math', 'hull', 'bvh', 'broad', 'world'],
};

/** The entries that run in any JavaScript runtime, and the packages that they may import, each with where from. */
const PORTABLE_ENTRIES = ['index.ts', 'planar/index.ts'];
const PORTABLE_PACKAGES: Record<string, string> = { 'robust-predicates': '', earcut: 'planar/decompose/' };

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

const root = process.argv[2] ?? 'src';
const sources = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => file.replaceAll(sep, '/'));
const graph = new Map(sources.map((file) => [file, readImports(root, file)]));
const faults = [...directionFaults(graph), ...portabilityFaults(graph)];
console.log([...faults, `${sources.length} files, ${faults.length} imports out of place.`].join('\n'));
if (faults.length > 0) process.exitCode = 1;
