// Serves the playground on localhost, rebuilding on each reload, or with --build writes it as static files.
import { rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { type BuildOptions, build, context } from 'esbuild';

const { values } = parseArgs({ options: { build: { type: 'boolean' }, port: { type: 'string' } } });
const folder = 'viewer/playground';
const outdir = `${folder}/dist`;
const options: BuildOptions = {
  entryPoints: ['index.html', 'main.ts', 'style.css', 'game.html', 'game/main.ts', 'game/style.css'].map(
    (name) => `${folder}/${name}`,
  ),
  loader: { '.html': 'copy' },
  outdir,
  bundle: true,
  // The file readers and their decoders then load only when a file is dropped.
  splitting: true,
  format: 'esm',
  target: 'es2022',
};

if (values.build) {
  rmSync(outdir, { recursive: true, force: true });
  await build({ ...options, minify: true });
  console.log(`The playground is in ${outdir}. Any static file server can serve it.`);
} else {
  const builder = await context({ ...options, sourcemap: true, write: false });
  try {
    const { port } = await builder.serve({ host: '127.0.0.1', port: values.port ? Number(values.port) : undefined });
    console.log(`The playground is at http://127.0.0.1:${port}/ until you press Ctrl+C.`);
  } catch (error) {
    console.error(`The playground cannot be served: ${(error as Error).message}. Try another --port.`);
    process.exit(1);
  }
}
