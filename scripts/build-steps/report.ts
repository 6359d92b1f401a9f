// Bundles the pages of --html, three.js included, so that an installed package needs no bundler to write one.
import { build } from 'esbuild';

await build({
  entryPoints: ['check.ts', 'decompose.ts', 'robot.ts', 'report.css'].map((file) => `viewer/report/${file}`),
  outdir: 'dist/cli/assets',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'error',
});
