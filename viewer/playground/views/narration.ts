// A sentence for each step of a trace.
import type { Separation, Step } from 'osculate';
import type { Method } from '../library.ts';
import { formatNumber } from '../widgets.ts';

const SIMPLICES = ['', 'point', 'segment', 'triangle', 'tetrahedron'];

export function describeStep({ solver, points, direction, lower }: Step<number[]>, last?: Step<number[]>): string {
  const isFlat = direction.length === 2;
  const proof = lower > 0 && !(last && last.lower > 0) ? ' It falls short of the origin, so the shapes are apart.' : '';
  const handover = last && last.solver !== solver ? `${last.solver.toUpperCase()} hands over. ` : '';
  if (solver === 'epa') {
    const [figure, side] = isFlat ? ['polygon', 'edge'] : ['polytope', 'face'];
    return `${handover}EPA pushes out the green ${figure}’s nearest ${side} to the origin, as far as the red point.`;
  }
  if (solver === 'mpr') {
    return points.length < direction.length
      ? `MPR looks for a portal that the ray from an inner point to the origin passes through. The red point may be a corner.${proof}`
      : `MPR probes across the green portal. The red point replaces a corner, so that the ray to the origin still passes through.${proof}`;
  }
  return points.length === 0
    ? `${handover}GJK starts with a guess at a direction. The red point is the farthest that way.${proof}`
    : `${handover}From the green ${SIMPLICES[points.length]}, GJK looks towards the origin and finds the red point.${proof}`;
}

export function describeEnd(method: Method, steps: Step<number[]>[], { distance }: Separation<number[]>): string {
  const length = formatNumber(Math.abs(distance));
  if (method === 'mpr') {
    return distance > 0
      ? `The shapes are apart, which is all that MPR tells. The distance is ${length}.`
      : `The origin is behind the portal, so the shapes overlap. MPR’s depth is along the portal’s normal; the least is ${length}.`;
  }
  if (steps.some(({ solver }) => solver === 'epa'))
    return `The nearest side can move no farther. The depth is ${length}.`;
  if (distance > 0) {
    return `The bounds have met: the shapes are ${length} apart.${method === 'epa' ? ' Overlap them to see EPA.' : ''}`;
  }
  const { lower = -Infinity, upper = Infinity } = steps.at(-1) ?? {};
  return method === 'gjk' && upper - lower > Math.abs(distance) / 1000
    ? `The simplex reaches the origin, so the shapes overlap. It takes EPA to find the depth of ${length}.`
    : `The depth is ${length}. Only the radii round the sharp cores overlap, so GJK needs no EPA.`;
}
