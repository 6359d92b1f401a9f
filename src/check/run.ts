// The check from end to end, on arguments that have been read. It neither reads files nor prints.
import { OsculateError } from '../core/errors.ts';
import type { Unit } from '../io/model/units.ts';
import { countCores } from '../threads/host.ts';
import { type Baseline, compareWithBaseline } from './gate/baseline.ts';
import { type Named, type ParsedRule, RuleBook } from './gate/rules.ts';
import { type Length, lengthIn } from './lengths.ts';
import { numberGroups } from './output/groups.ts';
import { findCandidates } from './pairs/candidates.ts';
import type { Finding } from './pairs/judge.ts';
import { Refiner } from './pairs/refine.ts';
import { type OnProgress, settlePairs } from './pairs/settle.ts';
import { unnumbered } from './parts/names.ts';
import type { Part } from './parts/part.ts';
import { type Preparation, prepareParts } from './parts/prepare.ts';
import { type CheckedPair, isFailure, type Report, STATUSES } from './report.ts';
import { formatLength, plural } from './text.ts';

export interface Settings extends Preparation {
  unit: Unit | null;
  clearance?: Length;
  tolerance?: Length;
  /** Whether only pairs across the two sides are checked. */
  isTwoSided: boolean;
  rules: ParsedRule[];
  baseline?: Baseline;
  hideTouching?: boolean;
  threads?: number;
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

export const MOST_THREADS = 256;

export interface Outcome {
  report: Report;
  /** As they were checked. */
  parts: Part[];
  /** One for each of the report's pairs. */
  findings: Finding[];
}

/** Turns every length into the check's unit at once, so that a bad one is refused before the parts are built. */
export function planCheck(settings: Settings): (parts: Part[], warnings: string[]) => Promise<Outcome> {
  const { unit, baseline, signal } = settings;
  const [clearance, tolerance] = [settings.clearance, settings.tolerance].map(
    (length) => length && lengthIn(length, unit),
  );
  const book = new RuleBook(settings.rules, unit);
  const onProgress: OnProgress = (done, total, stage) => {
    if (signal?.aborted)
      throw new OsculateError('ABORTED', 'The check was stopped by its signal.', { cause: signal.reason });
    settings.onProgress?.(done, total, stage);
  };

  return async (given, earlierWarnings) => {
    onProgress(0, 1, 'measuring');
    const warnings = [...earlierWarnings];
    const parts = prepareParts(given, settings, warnings);
    warnings.unshift(...book.warnings(parts), ...emptinessWarnings(parts, settings.isTwoSided));
    const candidates = findCandidates(parts, { clearance, tolerance }, book, settings.isTwoSided);
    const threads = settings.threads ?? (await countCores());
    const refiner = new Refiner(unit);
    const all = await settlePairs(parts, candidates, { refiner, threads, clearance: clearance ?? 0, onProgress });
    warnings.push(...coarsenessWarnings(all, refiner, unit));
    all.sort((p, q) => rank(p.pair) - rank(q.pair) || severity(p.pair) - severity(q.pair));
    const fixed = baseline && compareWithBaseline(all, baseline, unit).filter((pair) => !isIgnored(pair, book));
    numberGroups(parts, all);

    const findings = all.filter(({ pair }) => pair.fault || !settings.hideTouching);
    const pairs = findings.map(({ pair }) => pair);
    const report: Report = {
      ...{ version: 1, unit, parts: parts.length, clearance: clearance ?? null, tolerance: tolerance ?? null },
      ...{ hull: Boolean(settings.hull), failures: pairs.filter(isFailure).length, pairs },
      ...(fixed && { fixed }),
      rules: book.rules.map(({ text, ignore, pairs }) => ({ text, ignore, pairs })),
      warnings,
    };
    return { report, parts, findings };
  };
}

const rank = ({ status }: CheckedPair): number => STATUSES.indexOf(status);

/** Touching pairs differ only by rounding, and keep the order of the files. */
const severity = ({ status, distance }: CheckedPair): number => (status === 'touching' ? 0 : distance);

/** A fault that is no longer looked for has not been fixed. */
function isIgnored({ a, b, idA, idB }: CheckedPair, book: RuleBook): boolean {
  const named = (name: string, id: string): Named => ({ name, id, givenNames: [unnumbered(name)] });
  return book.ruleFor(named(a, idA), named(b, idB))?.ignore ?? false;
}

function coarsenessWarnings(findings: Finding[], refiner: Refiner, unit: Unit | null): string[] {
  const coarse = findings.filter((finding) => finding.pair.status === 'touching' && refiner.isCoarse(finding));
  if (coarse.length === 0) return [];
  const worst = coarse.reduce((most, { pair }) => Math.max(most, pair.error ?? 0), 0);
  const known = `the distance of ${plural(coarse.length, 'touching pair')} is known only to ${formatLength(Number(worst.toPrecision(2)), unit)}`;
  return [`${known}, since finer meshes would be slow. A tolerance has every pair proved against it.`];
}

function emptinessWarnings(parts: Part[], isTwoSided: boolean): string[] {
  if (parts.length < 2) return [`there is ${parts.length ? 'only one' : 'no'} part, so there is no pair to check.`];
  const isOneSided = isTwoSided && parts.every(({ isAgainst }) => isAgainst === parts[0].isAgainst);
  return isOneSided ? ['one of the two sides has no parts, so there is no pair to check.'] : [];
}
