// The WebGPU back end beside one core, on whatever adapter this machine has, or else on Chromium's software one.
import { existsSync } from 'node:fs';
import { type Batch, type BatchResult, createBatch } from '../../dist/batch/index.js';
import { MILLION, makeWorkload, shapes } from '../batch/workload.ts';
import { checkTarget, printTable } from '../harness/report.ts';

const SOFTWARE_DRIVER = '/usr/lib/chromium/vk_swiftshader_icd.json';

/** By a name that the compiler does not follow, since the package's types clash with the built-in ones. */
const PACKAGE = 'webgpu';
const { create }: { create(flags: string[]): GPU } = await import(PACKAGE);

/** A device lives only while its instance is referenced. */
const instances = [create([])];
let adapter = await instances[0].requestAdapter({ powerPreference: 'high-performance' });
if (!adapter && existsSync(SOFTWARE_DRIVER)) {
  process.env.VK_ICD_FILENAMES = SOFTWARE_DRIVER;
  instances.push(create([]));
  adapter = await instances[1].requestAdapter();
}
if (!adapter) {
  console.log('Skipped: there is no WebGPU adapter. scripts/install-chromium.sh installs a software one.');
  process.exit();
}

const isSoftware = adapter.info.isFallbackAdapter;
const count = isSoftware ? MILLION / 20 : MILLION;
const request = makeWorkload(count);
const cpu = await createBatch({ shapes, backend: 'cpu' });
const gpu = await createBatch({ shapes, backend: 'webgpu', device: await adapter.requestDevice() });
console.log(`Adapter: ${gpu.adapter}${isSoftware ? '. It is software, so its times say nothing about a GPU' : ''}.\n`);

interface Answers extends BatchResult {
  /** Signed distances, but for a boolean 0 or 1, and for MPR 1 where the pair is apart. */
  values: ArrayLike<number>;
  error?: Float64Array;
}

const CALLS: Record<string, (batch: Batch) => Promise<() => Answers>> = {
  async intersects(batch) {
    const result = await batch.intersects(request);
    return () => ({ ...result, values: result.hits.map((hit) => 1 - hit) });
  },
  async distance(batch) {
    const result = await batch.distance(request);
    return () => ({ ...result, values: result.distance });
  },
  async 'MPR depth'(batch) {
    const result = await batch.penetration({ ...request, method: 'mpr' });
    return () => ({ ...result, values: result.depth.map((depth) => -depth) });
  },
};

const exact = await cpu.distance(request);

/** Every answer must agree on contact with the exact distance, and a number must lie within its error of it. */
function isWrong({ values, error }: Answers, i: number, hasGaps: boolean): boolean {
  const touches = exact.distance[i] <= 0;
  if (values[i] <= 0 !== touches) return true;
  if (!error || !(touches || hasGaps)) return false;
  return !(Math.abs(values[i] - exact.distance[i]) <= error[i] + exact.error[i] + 1e-12);
}

async function measure(batch: Batch, row: string): Promise<{ time: number; redone: number }> {
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    const read = await CALLS[row](batch);
    const time = (1e6 * (performance.now() - start)) / count;
    const answers = read();
    const wrong = exact.distance.findIndex((_, i) => isWrong(answers, i, row === 'distance'));
    if (wrong >= 0) throw new Error(`${row}: '${answers.backend}' is wrong on query ${wrong}.`);
    rounds.push({ time, redone: answers.redone });
  }
  return rounds.sort((a, b) => a.time - b.time)[0];
}

const rows: [string, ...number[]][] = [];
for (const row of Object.keys(CALLS)) {
  const [onCpu, onGpu] = [await measure(cpu, row), await measure(gpu, row)];
  rows.push([row, onCpu.time, onGpu.time, onCpu.time / onGpu.time, (100 * onGpu.redone) / count]);
}
printTable(['ns a query', "'cpu'", "'webgpu'", 'speed over one core', '% redone'], rows);
if (!isSoftware) checkTarget('best speed over one core', Math.max(...rows.map((row) => row[3])), 'at least', 50);
await gpu.close();
instances.length = 0;
