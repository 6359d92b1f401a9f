// The long form of both fuzzers, which between them run every parser: tsx test/io/soak.ts [INPUTS] [FIRST SEED] [NAME]
// The work is done in a child process, so that a hang or a crash can be reported with its seed.
import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import * as robotFiles from '../robot/fuzz.ts';
import * as modelFiles from './fuzz.ts';

const INPUTS_A_SEED = 200;
const MOST_SECONDS_A_SEED = 120;

const [inputs = 1_000_000, firstSeed = 1000] = process.argv.slice(2, 4).map(Number);
const only = process.argv[4];

async function work() {
  const jobs = [];
  for (const { samples, fuzz } of [modelFiles, robotFiles]) {
    for (const [name, sample] of Object.entries(await samples())) {
      if (!only || name === only) jobs.push({ name, run: (seed) => fuzz(sample, seed, INPUTS_A_SEED) });
    }
  }
  const seeds = Math.ceil(inputs / INPUTS_A_SEED / jobs.length);
  for (const { name, run } of jobs) {
    const total = { read: 0, refused: 0 };
    for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
      await new Promise((sent) => process.send(`${name}, seed ${seed}`, sent));
      const { read, refused } = await run(seed);
      total.read += read;
      total.refused += refused;
    }
    console.log(`${name}: ${total.read} read, ${total.refused} refused`);
  }
  console.log(`${seeds * INPUTS_A_SEED * jobs.length} damaged files checked`);
  process.disconnect();
}

function supervise() {
  const child = fork(fileURLToPath(import.meta.url), process.argv.slice(2));
  let place = 'the start';
  const watchdog = setTimeout(() => child.kill('SIGKILL'), 1000 * MOST_SECONDS_A_SEED);
  child.on('message', (next) => {
    place = next;
    watchdog.refresh();
  });
  child.on('exit', (status) => {
    clearTimeout(watchdog);
    if (status !== 0) console.error(`${child.killed ? 'Hung' : 'Failed'} at ${place}.`);
    process.exitCode = status === 0 ? 0 : 1;
  });
}

if (process.send) await work();
else supervise();
