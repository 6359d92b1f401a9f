// Conservative advancement: a gap that closes no faster than a known speed stays open for gap / speed. Each check keeps
// its own time, and the one that lags is always advanced next, so the first contact found is the first there is.
import { OsculateError } from '../../base/errors.ts';
import type { LinkPair } from '../description.ts';
import type { Move } from '../kinematics/move.ts';
import type { Check } from './check.ts';
import { lowest } from './nearest.ts';

/** The answer of `robot.firstContact`. */
export interface RobotContact {
  /** From 0 to 1. Nothing touches before it. */
  time: number;
  links: LinkPair;
}

/** Of a part's radius: a gap between balls, or hulls, that is wide enough to step by without asking the shapes. */
const WIDE_BALL_GAP = 0.25;
const WIDE_HULL_GAP = 0.02;

/** Of one check. Enough for a gap of 0.1 mm that lasts while a part travels 20 m. */
const MOST_STEPS = 200_000;

/** Gaps are counted from `margin`, and one within `tolerance` is a contact. `place` poses the robot. */
export function findFirstContact(
  checks: readonly Check[],
  move: Move,
  place: (values: Float64Array) => void,
  margin: number,
  tolerance: number,
): RobotContact | null {
  place(move.at(0.5));
  const speeds = checks.map(({ a, b }) => move.closingSpeed(a, b));
  const times = new Float64Array(checks.length);
  const steps = new Uint32Array(checks.length);
  let placedAt = Number.NaN;
  for (let next = lowest(times); next >= 0; next = lowest(times)) {
    const check = checks[next];
    const time = times[next];
    if (time !== placedAt) place(move.at(time));
    placedAt = time;
    const travel = speeds[next] * (1 - time);
    const limit = margin + Math.max(travel, tolerance);
    let gap = cheapGap(check, limit, margin + tolerance) - margin;
    if (gap <= tolerance) {
      const found = check.measure(limit, tolerance / 4);
      gap = found ? found.distance - found.error - margin : Number.POSITIVE_INFINITY;
      if (found && gap <= tolerance) return { time, links: found.links as LinkPair };
    }
    times[next] = gap > travel ? Number.POSITIVE_INFINITY : Math.min(time + gap / speeds[next], 1);
    if (++steps[next] > MOST_STEPS) refuseLongMove(check, time);
  }
  return null;
}

/** A lower bound on the distance that is worth stepping by, or else zero. */
function cheapGap(check: Check, limit: number, contact: number): number {
  const radius = Math.max(check.a.radius, check.b?.radius ?? 0);
  const ballGap = check.ballGap(limit);
  if (ballGap > Math.min(limit, contact + WIDE_BALL_GAP * radius)) return ballGap;
  const hullGap = check.hullGap(limit);
  return hullGap > Math.min(limit, contact + WIDE_HULL_GAP * radius) ? hullGap : 0;
}

function refuseLongMove({ a, b }: Check, time: number): never {
  throw new OsculateError(
    'LIMIT_EXCEEDED',
    `The move is proved clear only up to time ${time}: it is too long for the gap between ${a.name} and ${b?.name ?? 'the obstacles'}. Split it into shorter moves.`,
  );
}
