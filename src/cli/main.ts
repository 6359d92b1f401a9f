#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { Exit, endOnBrokenOutput, preventDeadlockAtExit, reportFailure } from './shared/exit.ts';

/** Adds a subcommand's arguments, options, help and action. */
type Definition = { define(command: Command): void };

/** Only the subcommand that is named gets loaded. */
const SUBCOMMANDS: [name: string, summary: string, load: () => Promise<Definition>][] = [
  ['check', 'find parts that overlap, touch or come too close', () => import('./commands/check.ts')],
  ['inspect', 'list the parts of a file, with their size and defects', () => import('./commands/inspect.ts')],
  ['decompose', 'cover a model with few convex hulls', () => import('./commands/decompose.ts')],
  ['robot', "check a robot's poses or path for collisions", () => import('./commands/robot.ts')],
  ['srdf', "suggest which pairs of a robot's links need no checking", () => import('./commands/srdf.ts')],
];

const EXAMPLES = `
Examples:
  osculate check assembly.glb --clearance 0.5mm
  osculate inspect bracket.stl
  osculate help check`;

async function run(words: string[]): Promise<void> {
  const program = new Command('osculate')
    .description('Collision and clearance checks for 3D models.')
    .version(createRequire(import.meta.url)('../../package.json').version)
    .addHelpText('after', EXAMPLES)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  const named = words[0] === 'help' ? words[1] : words[0];
  for (const [name, summary, load] of SUBCOMMANDS) {
    const command = program.command(name).summary(summary);
    if (name === named) (await load()).define(command);
  }
  await program.parseAsync(words, { from: 'user' });
}

endOnBrokenOutput();
process.exitCode = Exit.Clean;
await run(process.argv.slice(2)).catch(reportFailure);
preventDeadlockAtExit();
