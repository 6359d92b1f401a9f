// Holds the manual to the product: every `ts` block is type-checked and run, every example is run, every link leads
// somewhere.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const FOLDER = '.cache/docs';

const filesIn = (folder: string, ending: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(ending))
    .map((file) => join(folder, file));

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

function run(name: string, args: string[]): void {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: 120_000 });
  if (status !== 0) fail(`${name} failed:\n${stdout}${stderr}`);
}

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page: string): string[] {
  const headings = readFileSync(page, 'utf8').matchAll(/^#+ (.*)$/gm);
  return Array.from(headings, ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function checkLinks(page: string, text: string): void {
  for (const [, path, anchor] of text
    .replace(/^```[\s\S]*?^```/gm, '')
    .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)))
      fail(`${page}: nothing at ${path}#${anchor}`);
  }
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const page of ['README.md', ...filesIn('docs', '.md')]) {
  const text = readFileSync(page, 'utf8');
  checkLinks(page, text);
  for (const [index, [, code]] of [...text.matchAll(/^```ts\n([\s\S]*?)^```/gm)].entries()) {
    writeFileSync(`${FOLDER}/${page.replace(/\W/g, '-')}-${index + 1}.ts`, code);
  }
}

const compilerOptions = { noUnusedLocals: false, rootDir: '../..' };
writeFileSync(
  `${FOLDER}/tsconfig.json`,
  JSON.stringify({ extends: '../../tsconfig.json', compilerOptions, include: ['.'] }),
);
run('Checking the types of the code blocks', ['node_modules/typescript/bin/tsc', '-p', FOLDER]);
const programs = [...filesIn(FOLDER, '.ts'), ...filesIn('examples', '.ts')];
for (const program of programs) run(program, ['--import', 'tsx', program]);
console.log(`Ran ${programs.length} code blocks and examples.`);
