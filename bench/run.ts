// Runs every suite in bench/suites/, or those named: npm run bench -- pairs field
// Flags after the names go to the suites: npm run bench -- pairs --quick
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const folder = new URL('suites/', import.meta.url);
const suites = readdirSync(folder).map((file) => file.replace(/\.ts$/, ''));
const asked = process.argv.slice(2);
const firstFlag = asked.findIndex((word) => word.startsWith('-'));
const flags = firstFlag < 0 ? [] : asked.splice(firstFlag);
const unknown = asked.find((name) => !suites.includes(name));
if (unknown !== undefined) {
  console.error(`There is no suite "${unknown}". Choose from: ${suites.join(', ')}.`);
  process.exit(2);
}

for (const suite of asked.length > 0 ? asked : suites) {
  console.log(`\n## ${suite}\n`);
  const file = fileURLToPath(new URL(`${suite}.ts`, folder));
  const { status } = spawnSync(process.execPath, [...process.execArgv, '--expose-gc', file, ...flags], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
