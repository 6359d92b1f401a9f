// Convex decomposition of four models at 2% of their diagonals, against vhacd-js at its defaults.
// vhacd-js takes 10 to 30 seconds a model, so it runs only on the mug, or on the models named as arguments.
import { Vector3 } from 'three';
import { Audit, clearanceOfHulls } from '../decompose/audit.ts';
import type { Answer } from '../decompose/contender.ts';
import { hasModels, loadModel } from '../decompose/models.ts';
import { type Outcome, race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';

const MODELS = ['mug.obj', 'torus.STL', 'spot.obj', 'chair_A.gltf'];
const TOLERANCE = 0.02;

/** The middle of the opening that must stay free. */
const OPENINGS: Record<string, (audit: Audit) => Vector3> = {
  'mug.obj': () => new Vector3(0, 0, 0.06),
  'torus.STL': ({ box }) => box.getCenter(new Vector3()),
};

async function time(name: string, files: string[], rounds: number): Promise<Record<string, Outcome>> {
  const module = new URL('../decompose/contender.ts', import.meta.url);
  const results = await race([{ name, module, args: [name] }], files, rounds);
  return Object.fromEntries(files.map((file) => [file, results[file][name]]));
}

interface Verdict {
  milliseconds: number;
  parts: number;
  uncovered: number;
  /** In tolerances: as sampled, and as reported. */
  stray: number;
  error: number;
  /** The largest ball that fits in the opening, as a share of the one that fits the mesh. */
  opening: number;
}

function judge(file: string, audit: Audit, { milliseconds, answer }: Outcome): Verdict {
  const { clouds, error } = answer as Answer;
  const centre = OPENINGS[file]?.(audit);
  return {
    milliseconds,
    parts: clouds.length,
    uncovered: audit.countUncovered(clouds),
    stray: audit.stray(clouds) / (TOLERANCE * audit.diagonal),
    error: error / (TOLERANCE * audit.diagonal),
    opening: centre ? clearanceOfHulls(clouds, centre) / audit.clearance(centre) : Number.NaN,
  };
}

function checkTargets(file: string, ours: Verdict, theirs: Verdict | undefined): void {
  checkTarget(`${file}: samples outside`, ours.uncovered, 'at most', 0);
  checkTarget(`${file}: reported error, in tolerances`, ours.error, 'at most', 1);
  checkTarget(`${file}: sampled stray, in tolerances`, ours.stray, 'at most', ours.error);
  checkTarget(`${file}: parts`, ours.parts, 'at most', file === 'mug.obj' ? 32 : 64);
  if (file in OPENINGS) checkTarget(`${file}: share of the opening`, ours.opening, 'at least', 0.8);
  if (theirs) checkTarget(`${file}: times as fast`, theirs.milliseconds / ours.milliseconds, 'at least', 10);
}

async function main(): Promise<void> {
  const raced = process.argv.length > 2 ? process.argv.slice(2) : MODELS.slice(0, 1);
  const outcomes = { osculate: await time('osculate', MODELS, 2), 'vhacd-js': await time('vhacd-js', raced, 1) };
  const rows: (string | number)[][] = [];
  const verdicts: Verdict[][] = [];
  for (const file of MODELS) {
    const audit = new Audit(await loadModel(file));
    const entrants = Object.entries(outcomes).filter(([, byFile]) => file in byFile);
    const judged = entrants.map(([, byFile]) => judge(file, audit, byFile[file]));
    verdicts.push(judged);
    for (const [i, { milliseconds, parts, uncovered, stray, error, opening }] of judged.entries()) {
      rows.push([
        file,
        entrants[i][0],
        milliseconds,
        parts,
        `${uncovered} of ${audit.samples.length}`,
        stray,
        error,
        opening,
      ]);
    }
  }
  printTable(['model', 'library', 'ms', 'parts', 'samples outside', 'stray', 'reported', 'opening'], rows);
  for (const [i, [ours, theirs]] of verdicts.entries()) checkTargets(MODELS[i], ours, theirs);
}

if (hasModels) await main();
else console.log('Skipped: the models in ../shared/data are missing.');
