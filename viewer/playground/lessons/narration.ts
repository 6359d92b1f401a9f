// Says in words what each probe of a lesson did.
import { formatNumber } from '../widgets.ts';
import { type Corner, droppedBy, type Lesson, type Probe } from './lesson.ts';

const SIMPLICES = ['', 'point', 'segment', 'triangle', 'tetrahedron'];
const LIST = new Intl.ListFormat('en-GB');

function nameOf(corners: Corner[]): string {
  const numbers = corners.map(({ number }) => number).sort((p, q) => p - q);
  return `point${corners.length > 1 ? 's' : ''} ${LIST.format(numbers.map(String))}`;
}

function describeFind({ found, number }: Probe): string {
  return found.number < number ? `It finds point ${found.number} again.` : `It finds point ${number}.`;
}

function describeGjk(probe: Probe): string[] {
  const { corners, next, found, aimsAtOrigin } = probe;
  if (corners.length === 0) {
    return ['GJK first probes along the line between the centres, not at the origin.', describeFind(probe)];
  }
  const from = corners.length === 1 ? nameOf(corners) : `the ${SIMPLICES[corners.length]}’s nearest point`;
  const aim = aimsAtOrigin
    ? `GJK probes from ${from} straight at the origin.`
    : 'This probe does not aim at the origin: on a shape with many corners GJK first turns only part of the way, which saves steps.';
  if (corners.includes(found)) return [aim, describeFind(probe), 'The simplex does not change.'];
  if (!next) return [aim, describeFind(probe)];
  if (!next.includes(found)) return [aim, describeFind(probe), 'That leads no nearer, and is not kept.'];
  const dropped = droppedBy(probe);
  const change = dropped.length
    ? `The simplex takes it and drops ${nameOf(dropped)}, which leaves a ${SIMPLICES[next.length]}.`
    : `The simplex grows to a ${SIMPLICES[next.length]}.`;
  return [aim, describeFind(probe), change];
}

function describeEpa(probe: Probe, dimensions: number): string[] {
  const { step, face, corners, next, found } = probe;
  const [figure, side] = dimensions === 2 ? ['polygon', 'edge'] : ['polytope', 'face'];
  if (!face || corners.length <= 2 * dimensions - 3) {
    const isFlat = corners.length <= dimensions;
    const aim = isFlat
      ? `EPA probes at right angles to the ${SIMPLICES[corners.length]}, to widen it into a ${figure}.`
      : `Many directions are almost equally deep here, so EPA searches among them, and not along a ${side}’s normal.`;
    return [aim, describeFind(probe)];
  }
  const heightOf = ({ point }: Corner): number => step.direction.reduce((h, x, i) => h + x * point.getComponent(i), 0);
  const [height, gain] = [heightOf(face[0]), heightOf(found) - heightOf(face[0])];
  const aim = `The nearest ${side}, of ${nameOf(face)}, is ${formatNumber(Math.abs(height), 3)} from the origin. EPA probes along its normal.`;
  return next?.includes(found) && !corners.includes(found)
    ? [aim, `Point ${found.number} is ${formatNumber(gain, 3)} beyond it, and becomes a corner of the ${figure}.`]
    : [aim, describeFind(probe), `Nothing lies beyond the ${side}, to within the tolerance.`];
}

function describeMpr(probe: Probe, dimensions: number): string[] {
  const { corners, next, found } = probe;
  const aims = {
    first: 'MPR casts a ray from an inner point through the origin, and first probes along it.',
    seeking: `A portal needs ${dimensions} corners around the ray, so MPR probes to the ray’s other side.`,
    refining: `The ray passes through the portal of ${nameOf(corners)}. MPR probes along the portal’s normal.`,
  };
  const aim = corners.length === 0 ? aims.first : corners.length < dimensions ? aims.seeking : aims.refining;
  if (!next) return [aim, describeFind(probe)];
  const dropped = droppedBy(probe);
  if (dropped.length > 0) return [aim, `Point ${found.number} replaces ${nameOf(dropped)}.`];
  return [aim, `Point ${found.number} is added${next.length === dimensions ? ', and completes the portal' : ''}.`];
}

const DESCRIBERS = { gjk: describeGjk, epa: describeEpa, mpr: describeMpr, sat: () => [] };

export function describeProbe({ probes, dimensions, outcome }: Lesson, probe: Probe): string {
  const { solver, lower } = probe.step;
  const before = probes[probe.number - 2]?.step;
  const sentences: string[] = DESCRIBERS[solver](probe, dimensions);
  if (before && before.solver !== solver) {
    sentences.unshift(before.solver === 'gjk' ? 'GJK has reached the origin.' : 'MPR cannot decide, and hands over.');
  }
  if (outcome === 'apart' && lower > 0 && !(before && before.lower > 0)) {
    sentences.push(`The origin is beyond the support ${dimensions === 2 ? 'line' : 'plane'}, so the shapes are apart.`);
  }
  return sentences.join(' ');
}

export function describeEnd({ method, outcome, separation, last, enclosure, dimensions }: Lesson): string {
  const length = formatNumber(Math.abs(separation.distance));
  const { solver } = last.step;
  if (outcome === 'touching') return 'The origin is on the boundary of the difference, so the shapes just touch.';
  if (outcome === 'apart') {
    if (method === 'mpr') return `The shapes are apart, which is all that MPR tells. The distance is ${length}.`;
    const advice = method === 'epa' ? ' Press Overlap to see EPA.' : '';
    return `No probe can come nearer, so the bounds have met: the shapes are ${length} apart.${advice}`;
  }
  if (solver === 'mpr') {
    const exit = last.corners.length === dimensions ? 'the portal' : `point ${last.found.number}`;
    return `The ray meets the origin before ${exit}, so the shapes overlap. MPR’s depth is along its last probe; the least is ${length}.`;
  }
  if (outcome === 'radii') return `The depth is ${length}. The sharp cores do not overlap, but their radii do.`;
  if (solver === 'epa') return `The boundary is reached, and the bounds hold the depth: ${length}.`;
  const proof = enclosure
    ? `The ${SIMPLICES[enclosure.length]} of ${nameOf(enclosure)} holds the origin`
    : 'No probe separates the origin from the difference';
  return `${proof}, so the shapes overlap. It takes EPA to find the depth of ${length}.`;
}
