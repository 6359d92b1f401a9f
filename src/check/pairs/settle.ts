// Measures and judges the candidates, in rounds: those that a round leaves open are meshed more finely for the next.
import type { Part } from '../parts/part.ts';
import type { CheckedPair } from '../report.ts';
import { type Candidate, deflectionOf, type Finding, isFault, judge, questionFor, type Verdict } from './judge.ts';
import type { Measure } from './measure.ts';
import type { Refiner } from './refine.ts';
import { type Arrangement, carryOver, groupRepeats, mismatchOf } from './repeats.ts';
import type { Task } from './run.ts';
import { measureAll } from './threads.ts';

/** Hears how far the present stage of the work has come. */
export type OnProgress = (done: number, total: number, stage: 'measuring' | 'meshing') => void;

export interface Settling {
  refiner: Refiner;
  threads: number;
  /** The general one, to tell what a rule has allowed. */
  clearance: number;
  onProgress: OnProgress;
}

/** The findings are in the order of the candidates. The parts are left with the finest meshes that were needed. */
export async function settlePairs(parts: Part[], candidates: Candidate[], settling: Settling): Promise<Finding[]> {
  const { refiner, threads, clearance, onProgress } = settling;
  const pairs = new Map<Candidate, CheckedPair>();
  for (let groups = groupRepeats(candidates); groups.length > 0; ) {
    const [unlike, rough]: [Arrangement[], Candidate[]] = [[], []];
    let done = 0;
    for await (const found of measureAll(groups.map(taskFor), threads)) {
      const group = groups[done++];
      for (const member of group) {
        const { candidate } = member;
        const measure = found && member !== group[0] ? carryOver(found, group[0], member) : found;
        const verdict = judge(candidate, measure, true);
        if (refiner.request(candidate, measure)) rough.push(candidate);
        else if (group.length > 1 && isTooClose(member, group[0], measure)) unlike.push(member);
        else if (measure && verdict.status) pairs.set(candidate, pairOf(candidate, measure, verdict, clearance));
      }
      onProgress(done, groups.length, 'measuring');
    }
    await refiner.refine(parts, (count, total) => onProgress(count, total, 'meshing'));
    groups = [...groupRepeats(rough), ...unlike.map((member) => [member])];
  }
  return candidates.flatMap((candidate) => {
    const pair = pairs.get(candidate);
    return pair ? { ...candidate, pair } : [];
  });
}

/** One question that serves the whole group. */
function taskFor(group: Arrangement[]): Task {
  const { a, b } = group[0].candidate;
  const question = questionFor(group[0].candidate);
  for (const member of group.slice(1)) {
    const { reach, limit, passing, precision } = questionFor(member.candidate);
    question.reach = Math.max(question.reach, reach + mismatchOf(group[0], member));
    question.limit = Math.max(question.limit, limit);
    question.passing = Math.min(question.passing, passing);
    question.precision = Math.min(question.precision, precision);
  }
  return { a, b, question };
}

/** Whether a measure that was carried over lies so near a limit that the pair needs its own. */
function isTooClose(member: Arrangement, measured: Arrangement, measure: Measure | null): boolean {
  if (!measure) return false;
  const mismatch = mismatchOf(measured, member);
  const [nearer, farther] = [-mismatch, mismatch].map((shift) => {
    const shifted = { ...measure, distance: measure.distance + shift, error: measure.error - mismatch };
    return judge(member.candidate, shifted, true);
  });
  return nearer.status !== farther.status || !nearer.isProved || !farther.isProved;
}

function pairOf(candidate: Candidate, measure: Measure, verdict: Verdict, clearance: number): CheckedPair {
  const { a, b, limits, rule } = candidate;
  const { distance, normal, pointA, pointB } = measure;
  const status = verdict.status as CheckedPair['status'];
  const fault = isFault(status, limits);
  const error = measure.error + deflectionOf(candidate);
  const isAllowed = rule && !fault && (clearance > 0 || -distance - deflectionOf(candidate) > limits.tolerance);
  return {
    ...{ a: a.name, b: b.name, idA: a.id, idB: b.id, status, fault },
    ...{ distance, error: Number.isFinite(error) ? error : null, normal, pointA, pointB },
    ...(!verdict.isProved && { unproved: true }),
    ...(verdict.isThrough && { through: true }),
    ...(isAllowed && { allowed: true }),
    ...(rule && { rule: rule.index }),
  };
}
