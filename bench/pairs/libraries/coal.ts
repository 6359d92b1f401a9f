// Native Coal, through the driver in coal.cpp, which is compiled on demand against conda-forge's build.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { cachePath } from '../cache.ts';
import type { Entrant, Placed, ShapeData } from '../workload.ts';

/** Coal's solvers called directly, with either kind of GJK, or its public `distance`. */
export type CoalPath = 'plain' | 'nesterov' | 'public';

const PACKAGES = ['libcoal=3.0', 'eigen', 'libboost-devel'];

/** Drivers are named by their source, from bench/pairs. */
const PAIR_DRIVER = 'libraries/coal.cpp';

const driverPath = (driver: string): string => cachePath('coal-driver', [driver]);

function succeeds(command: string, args: string[]): boolean {
  return spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'] }).status === 0;
}

/** Returns why Coal is not to be had, or null once the driver is ready. */
function buildDriver(driver: string): string | null {
  if (existsSync(driverPath(driver))) return null;
  const named = process.env.COAL_PREFIX;
  const prefix = resolve(named || cachePath('coal'));
  const [include, lib] = [join(prefix, 'include'), join(prefix, 'lib')];
  if (!existsSync(join(include, 'coal'))) {
    if (named) return `COAL_PREFIX is ${named}, which has no include/coal`;
    if (
      !succeeds('micromamba', ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...PACKAGES])
    ) {
      return `put micromamba on PATH, or set COAL_PREFIX to a conda-forge prefix with ${PACKAGES.join(', ')}`;
    }
  }
  // No -march=native: it changes Eigen's alignment, which must match the library's.
  const flags = ['-std=c++17', '-O3', '-DNDEBUG', '-isystem', include, '-isystem', join(include, 'eigen3')];
  const source = fileURLToPath(new URL(`../${driver}`, import.meta.url));
  const link = [`-L${lib}`, `-Wl,-rpath,${lib}`, '-lcoal', '-o', driverPath(driver)];
  return succeeds(process.env.CXX || 'c++', [...flags, source, ...link]) ? null : 'its driver did not compile with c++';
}

/** Builds the driver if need be. Where that cannot be done, says why and returns false. */
export function prepareCoal(driver = PAIR_DRIVER): boolean {
  const obstacle = buildDriver(driver);
  if (obstacle) console.log(`Native Coal is skipped: ${obstacle}.\n`);
  return obstacle === null;
}

function numbersOf(data: ShapeData): number[] {
  if (data.type === 'convexHull') return data.points.flat();
  if (data.type === 'box') return data.halfExtents;
  if (data.type === 'ellipsoid') return data.radii;
  return [data.radius, data.type === 'sphere' ? 0 : data.halfHeight];
}

/** Returns a function that sends a driver one command, and gives the numbers of its reply. */
export function startProgram(
  source: string,
  args: string[] = [],
): (...words: (string | number)[]) => Promise<number[]> {
  // Qhull explains each flat cloud that it refuses at length, on standard error.
  const driver = spawn(driverPath(source), args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const replies = createInterface({ input: driver.stdout })[Symbol.asyncIterator]();
  return async (...words: (string | number)[]): Promise<number[]> => {
    driver.stdin.write(`${words.join(' ')}\n`);
    const reply = await replies.next();
    if (reply.done) throw new Error(`Coal's driver stopped during "${words[0]}".`);
    return reply.value.trim().split(' ').map(Number);
  };
}

function startDriver(path: CoalPath): Entrant {
  const ask = startProgram(PAIR_DRIVER);
  const indices = new Map<ShapeData, number>();
  const describe = ({ shape, position, rotation }: Placed): string =>
    [indices.get(shape), ...position, ...rotation].join(' ');

  return async ({ query, pairs }) => {
    const placed = pairs.flatMap(({ a, b }) => [a, b]);
    for (const { shape } of placed) {
      if (!indices.has(shape)) indices.set(shape, (await ask('shape', shape.type, numbersOf(shape).join(' ')))[0]);
      if (indices.get(shape) === -1) return null;
    }
    const [list] = await ask('pairs', pairs.length, placed.map(describe).join(' '));
    return async (milliseconds) => {
      const [nanoseconds, ...answers] = await ask('run', list, query, path, milliseconds);
      return { nanoseconds, answers };
    };
  };
}

/** The driver ends with this process. Coal crashes on the hull of a flat cloud, and the driver then starts afresh. */
export function startCoal(path: CoalPath): Entrant {
  let entrant = startDriver(path);
  return (workload) =>
    entrant(workload).catch((error) => {
      entrant = startDriver(path);
      throw error;
    });
}
