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

/** Each gives its result, and how many pairs touch. */
const CALLS: Record<string, (batch: Batch) => Promise<[BatchResult, ArrayLike<number>]>> = {
  intersects: (batch) => batch.intersects(request).then((result) => [result, result.hits.filter((hit) => hit > 0)]),
  distance: (batch) => batch.distance(request).then((result) => [result, result.distance.filter((gap) => gap <= 0)]),
  'MPR depth': (batch) =>
    batch
      .penetration({ ...request, method: 'mpr' })
      .then((result) => [result, result.depth.filter((depth) => depth >= 0)]),
};

async function measure(batch: Batch, row: string): Promise<{ time: number; redone: number; touching: number }> {
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    const [{ redone }, touching] = await CALLS[row](batch);
    rounds.push({ time: (1e6 * (performance.now() - start)) / count, redone, touching: touching.length });
  }
  return rounds.sort((a, b) => a.time - b.time)[0];
}

const rows: [string, ...number[]][] = [];
for (const row of Object.keys(CALLS)) {
  const [onCpu, onGpu] = [await measure(cpu, row), await measure(gpu, row)];
  if (onCpu.touching !== onGpu.touching) throw new Error(`${row}: the answers differ.`);
  rows.push([row, onCpu.time, onGpu.time, onCpu.time / onGpu.time, (100 * onGpu.redone) / count]);
}
printTable(['ns a query', "'cpu'", "'webgpu'", 'speed over one core', '% redone'], rows);
if (!isSoftware) checkTarget('best speed over one core', Math.max(...rows.map((row) => row[3])), 'at least', 50);
await gpu.close();
instances.length = 0;
