// One process a contender, so that none spoils another's compiled code or heap; rounds are interleaved.
import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** One row of a race. `run` is timed; `answer` reports what the last run found, for checking. */
export interface Job {
  run(): unknown;
  answer?(): unknown;
}

export interface Contender {
  name: string;
  /** A module that calls `serve`. */
  module: URL;
  args?: string[];
}

export interface Outcome {
  /** Of the best round. */
  milliseconds: number;
  answer: unknown;
}

interface Request {
  row: string;
  wantAnswer: boolean;
}

/** In a contender's module: answers the race's requests. `prepare` returns null for a row that it cannot run. */
export function serve(prepare: (row: string) => Job | null | Promise<Job | null>): void {
  const jobs = new Map<string, Job | null>();
  process.on('message', async ({ row, wantAnswer }: Request) => {
    if (!jobs.has(row)) jobs.set(row, await prepare(row));
    const job = jobs.get(row);
    if (!job) return process.send?.({ outcome: null });
    const start = performance.now();
    await job.run();
    const milliseconds = performance.now() - start;
    return process.send?.({ outcome: { milliseconds, answer: wantAnswer ? job.answer?.() : undefined } });
  });
  process.on('disconnect', () => process.exit());
  process.send?.({ outcome: null });
}

function nextReply(child: ChildProcess, name: string): Promise<Outcome | null> {
  return new Promise((resolve, reject) => {
    const died = (): void => reject(new Error(`The contender ${name} stopped before it answered.`));
    child.once('exit', died).once('message', ({ outcome }: { outcome: Outcome | null }) => {
      child.off('exit', died);
      resolve(outcome);
    });
  });
}

/** Returns the outcomes by row, then by contender. A contender is missing from the rows that it cannot run. */
export async function race(
  contenders: Contender[],
  rows: string[],
  rounds: number,
): Promise<Record<string, Record<string, Outcome>>> {
  const children = contenders.map(({ module, args }) =>
    fork(fileURLToPath(module), args ?? [], { serialization: 'advanced' }),
  );
  const results = Object.fromEntries(rows.map((row): [string, Record<string, Outcome>] => [row, {}]));
  try {
    await Promise.all(children.map((child, i) => nextReply(child, contenders[i].name)));
    for (let round = 1; round <= rounds; round++) {
      for (const row of rows) {
        for (const [i, { name }] of contenders.entries()) {
          children[i].send({ row, wantAnswer: round === rounds } satisfies Request);
          const outcome = await nextReply(children[i], name);
          if (!outcome) continue;
          const best = Math.min(outcome.milliseconds, results[row][name]?.milliseconds ?? Number.POSITIVE_INFINITY);
          results[row][name] = { milliseconds: best, answer: outcome.answer };
        }
      }
    }
  } finally {
    for (const child of children) child.kill();
  }
  return results;
}
