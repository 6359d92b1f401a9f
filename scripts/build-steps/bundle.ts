// Joins the compiled modules into a few readable files. They load ten times as fast as hundreds of small ones, and V8
// folds a file's own constants into its code, where it would load and check imported ones on every use.
// esbuild will not do: it turns each top-level `const` into a `var`.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { build, type PreRenderedChunk } from 'rolldown';

const ENTRY_FOLDERS = ['2d', 'batch', 'io', 'robot', 'three', 'check'];
const SHARED_WITH_2D = ['core', 'math', 'bvh', 'broadphase', 'world', 'character'];
const ONLY_3D = ['convex', 'geometry', 'query', 'shapes', 'serialize', 'scene', 'decompose'];

/** The packages of the 3D and 2D entries are copied in, so that a page can load those with no import map. */
const COPIED = ['robust-predicates', 'earcut'];

const within = (parent: string, folders: string[]): RegExp =>
  new RegExp(`[\\\\/]${parent}[\\\\/](${folders.join('|')})[\\\\/]`);

/** Pages name `dist/planar/index.js` in their import maps, so the 2D entry is shipped there. */
const shippedAs = (folder: string): string => (folder === '2d' ? 'planar' : folder);

/** A file goes beside its entry. The command relies on that to find its pages. */
function folderOf({ moduleIds }: PreRenderedChunk): string {
  const holds = (folder: string): boolean => moduleIds.some((id) => within('build', [folder]).test(id));
  return shippedAs(['cli', ...ENTRY_FOLDERS].find(holds) ?? 'core');
}

const licenceOf = (name: string): string => readFileSync(`node_modules/${name}/LICENSE`, 'utf8');

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const installed = Object.keys({ ...dependencies, ...peerDependencies });

await build({
  input: {
    index: 'build/index.js',
    ...Object.fromEntries(ENTRY_FOLDERS.map((folder) => [`${shippedAs(folder)}/index`, `build/${folder}/index.js`])),
    'cli/main': 'build/cli/main.js',
  },
  external: (path) => path.startsWith('node:') || installed.some((name) => `${path}/`.startsWith(`${name}/`)),
  platform: 'neutral',
  preserveEntrySignatures: 'strict',
  output: {
    dir: 'dist',
    minifyInternalExports: false,
    chunkFileNames: (chunk) => `${folderOf(chunk)}/[name].js`,
    banner: ({ name }) => (COPIED.includes(name) ? `/*! ${name}\n\n${licenceOf(name)}*/` : ''),
    codeSplitting: {
      groups: [
        ...COPIED.map((name) => ({ name, test: within('node_modules', [name]) })),
        { name: 'shared', test: within('build', SHARED_WITH_2D) },
        { name: '3d', test: within('build', ONLY_3D) },
      ],
    },
  },
});

// The types stay a file a module. The command has none that a user could import.
cpSync('build', 'dist', { recursive: true, filter: (path) => !/\.js$|^build[\\/]cli/.test(path) });
writeFileSync('dist/planar/index.d.ts', "export * from '../2d/index.js';\n");
// The registry fills in the union `Shape`, which must be whole whichever entry a program imports.
appendFileSync('dist/geometry/shape.d.ts', "import '../shapes/registry.js';\n");
