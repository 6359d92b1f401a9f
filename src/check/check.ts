import { isList, readCallback, readObject } from '../core/checks.ts';
import { refuse } from '../core/errors.ts';
import type { Quaternion, Vec3 } from '../core/types.ts';
import { copyCollider, createPlaced } from '../geometry/collider.ts';
import type { Collider } from '../index.ts';
import { inFile } from '../io/model/faults.ts';
import { numberRepeats } from '../io/model/ids.ts';
import { readUnit } from '../io/model/units.ts';
import { readBaseline } from './gate/baseline.ts';
import { type Rules, readRules } from './gate/rules.ts';
import { parseLength } from './lengths.ts';
import type { Part } from './parts/part.ts';
import type { Report } from './report.ts';
import { MOST_THREADS, planCheck } from './run.ts';

/** A collider with a name, such as `loadScene` gives. */
export interface CheckPart extends Collider {
  /** `parts[0]` and so on by default. */
  name?: string;
  /** What a baseline knows it by. Its name by default. */
  id?: string;
}

/** The options of `osculate check`. A length is a number in `unit`, or text such as `'0.5mm'`. */
export interface CheckOptions {
  /** The unit that the parts are in, such as `'mm'`. */
  unit?: string | null;
  /** The gap that parts must keep. */
  clearance?: number | string;
  /** How much overlap or gap counts as touching. By default the rounding of float32, and the finest meshing. */
  tolerance?: number | string;
  /** Checks the parts against these, and no pair within either side. */
  against?: readonly CheckPart[];
  rules?: Rules;
  /** An earlier report. Only new and worse faults are then `failures`. */
  baseline?: Pick<Report, 'version' | 'pairs'>;
  /** Checks each part's convex hull. */
  hull?: boolean;
  /** Takes meshes with holes as solids too. */
  solid?: boolean;
  /** Makes a part of each connected shell. By default only a lone part is split. */
  splitShells?: boolean;
  /** Leaves out the touching pairs that are no faults. */
  hideTouching?: boolean;
  /** One a core by default. */
  threads?: number;
  /** Hears how far the present stage has come. The stages alternate while exact surfaces need finer meshes. */
  onProgress?(done: number, total: number, stage: 'measuring' | 'meshing'): void;
  signal?: AbortSignal;
}

/** Finds the parts that overlap, touch or come too close. The check has passed if the report has no `failures`. */
export async function check(parts: readonly CheckPart[], options: CheckOptions = {}): Promise<Report> {
  const given = readObject(options, 'options', "{ unit: 'mm', clearance: 0.5 }", 'INVALID_ARGUMENT');
  const { unit, clearance, tolerance, against, rules, baseline, threads, onProgress, signal } = given;
  const { hull, solid, splitShells, hideTouching } = given;
  for (const [name, flag] of Object.entries({ hull, solid, splitShells, hideTouching })) {
    if (flag !== undefined && typeof flag !== 'boolean')
      refuse('INVALID_ARGUMENT', `options.${name}`, 'true or false', flag);
  }
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MOST_THREADS)) {
    refuse('INVALID_ARGUMENT', 'options.threads', `a whole number from 1 to ${MOST_THREADS}`, threads);
  }
  readCallback(onProgress, 'options.onProgress');
  const all = [...readParts(parts, 'parts'), ...(against === undefined ? [] : readParts(against, 'against'))];
  const run = planCheck({
    ...{ hull, solid, splitShells, hideTouching, threads, onProgress, signal },
    unit: unit === undefined || unit === null ? null : readUnit(unit, 'options.unit'),
    clearance: clearance === undefined ? undefined : parseLength(clearance, 'options.clearance'),
    tolerance: tolerance === undefined ? undefined : parseLength(tolerance, 'options.tolerance'),
    isTwoSided: against !== undefined,
    rules: rules === undefined ? [] : await inFile('options.rules', () => readRules(rules, 'options.rules')),
    baseline: baseline === undefined ? undefined : await inFile('options.baseline', () => readBaseline(baseline)),
  });
  return (await run(all, [])).report;
}

function readParts(list: readonly CheckPart[], side: 'parts' | 'against'): Part[] {
  if (!isList(list))
    refuse('INVALID_ARGUMENT', side, 'a list of colliders, such as the `colliders` of loadScene', list);
  const scratch = createPlaced();
  const parts = Array.from(list, (part, i): Part => {
    const { shape, position = [0, 0, 0], rotation = [0, 0, 0, 1] } = copyCollider(part, `${side}[${i}]`, scratch);
    const { name = `${side}[${i}]`, id = name } = part;
    for (const [key, text] of Object.entries({ name, id })) {
      if (typeof text !== 'string') refuse('INVALID_ARGUMENT', `${side}[${i}].${key}`, 'text', text);
    }
    const pose = { position: [...position] as Vec3, rotation: [...rotation] as Quaternion };
    return { name, givenNames: [name], id, file: '', isAgainst: side === 'against', shape, ...pose };
  });
  return numberRepeats(parts.map(({ id }) => id)).map((id, i) => ({ ...parts[i], id }));
}
