// Bundles typical imports of the built package as a user's bundler would, and holds each to its budget.
import { gzipSync } from 'node:zlib';
import { analyzeMetafile, build } from 'esbuild';

/** A bundle that misses its target has a `ceiling`, which keeps it from growing unnoticed. */
const BUDGETS = [
  { source: "export { box, distance, sphere } from 'osculate'", kilobytes: 20 },
  { source: "export { createWorld, sphere } from 'osculate'", kilobytes: 45, ceiling: 53 },
  { source: "export { capsule, createWorld, mesh, moveAndSlide } from 'osculate'", kilobytes: 80, ceiling: 116 },
  // The class has `World.fromJSON`, which can make any shape, so no bundler may drop one.
  { source: "export { sphere, World } from 'osculate'", kilobytes: 45, ceiling: 143 },
  { source: "export { box, circle, distance } from 'osculate/2d'", kilobytes: 10 },
];

for (const { source, kilobytes, ceiling = kilobytes } of BUDGETS) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: source, resolveDir: '.' },
    bundle: true,
    minify: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const size = gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000;
  const fits = size <= ceiling;
  const verdict = size <= kilobytes ? 'met   ' : fits ? 'MISSED' : 'OVER  ';
  console.log(`${verdict} ${size.toFixed(1)} of ${kilobytes} kB, minified and gzipped: ${source}`);
  if (!fits || process.argv.includes('--why')) console.log(await analyzeMetafile(metafile));
  if (!fits) process.exitCode = 1;
}
