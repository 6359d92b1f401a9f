import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { CommanderError } from 'commander';
import { OsculateError } from '../../core/errors.ts';
import { warnLine } from './terminal.ts';

export const enum Exit {
  Clean = 0,
  /** The check ran, and found a fault in the model. */
  Faults = 1,
  BadInput = 2,
}

/** Ends with one line and no stack. Never with status 1, which would pass for a finding. */
export function reportFailure(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = Exit.BadInput;
  if (error instanceof CommanderError) {
    // With no subcommand, the help has been printed already.
    if (error.code === 'commander.help') return;
    warnLine(`${error.message.replace(/^error: /, '').replaceAll('\n', ' ')} (see --help)`);
  } else if (error instanceof OsculateError) warnLine(error.message);
  else warnLine(`unexpected failure: ${error}`);
}

/** A reader that stops early, as `head` does, is no error, and the exit status stays what the check made it. */
export function endOnBrokenOutput(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  process.stdout.once('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    reportFailure(new OsculateError('FILE_ACCESS', `the results cannot be written: ${error.message}.`));
  });
}

/**
 * On its way out Node waits for V8's compiler, which may itself be waiting for a garbage collection that now never
 * comes (nodejs/node#54918). One last collection leaves it room to finish.
 */
export function preventDeadlockAtExit(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}
