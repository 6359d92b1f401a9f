// Compares the public API of the build, and the command's flags, with the reports in api/. `--update` rewrites them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';

const FOLDER = resolve('.cache/api');

function describeEntry(name: string, types: string): string {
  const quiet = { default: { logLevel: ExtractorLogLevel.None, addToApiReportFile: false } };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: resolve(types),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { target: 'es2022', module: 'nodenext', strict: true, skipLibCheck: true },
          files: [resolve(types)],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: FOLDER,
        reportTempFolder: FOLDER,
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: quiet, tsdocMessageReporting: quiet },
    },
  });
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => Object.assign(message, { handled: true }),
  });
  // Only the declarations count: comments may improve.
  const report = readFileSync(`${FOLDER}/${name}.api.md`, 'utf8')
    .split('```')[1]
    .replace(/^ts\n+/, '');
  return `${report.replace(/^ *\/[/*].*\n/gm, '').trim()}\n`;
}

/** Drops the types that an entry only borrows from the main one. */
function withoutRepeats(report: string, main = ''): string {
  const isBorrowed = (block: string): boolean => !block.startsWith('export') && main.includes(block);
  const blocks = report.trim().split('\n\n');
  return `${blocks.filter((block) => !isBorrowed(block)).join('\n\n')}\n`;
}

function describeCommand(): string {
  const help = (...words: string[]): string =>
    execFileSync(process.execPath, ['dist/cli/main.js', ...words, '--help'], { encoding: 'utf8' });
  const lines = ['check', 'inspect', 'decompose', 'robot', 'srdf'].flatMap((command) =>
    Array.from(help(command).matchAll(/^ {2}(-\S.*?)(?: {2}|$)/gm), ([, flag]) => `osculate ${command} ${flag}\n`),
  );
  return lines.join('');
}

mkdirSync(FOLDER, { recursive: true });
const entries: Record<string, { types?: string }> = JSON.parse(readFileSync('package.json', 'utf8')).exports;
const reports = new Map([['command', describeCommand()]]);
for (const [entry, { types }] of Object.entries(entries)) {
  const name = entry === '.' ? 'osculate' : entry.slice(2);
  if (types) reports.set(name, withoutRepeats(describeEntry(name, types), reports.get('osculate')));
}

for (const [name, report] of reports) {
  const file = `api/${name}.txt`;
  if (process.argv.includes('--update')) writeFileSync(file, report);
  if (existsSync(file) && readFileSync(file, 'utf8') === report) continue;
  console.error(`${file} differs from the build. If nothing released is lost, run: npm run api -- --update`);
  process.exitCode = 1;
}
