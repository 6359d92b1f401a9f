import type { Separation, Step } from 'osculate';
import { Vector3 } from 'three';
import { type Child, el, fill } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';
import type { Pen } from '../drawing/pen.ts';
import { LIBRARIES, type Method, type Placed, supportOf, toCollider, toVector } from '../library.ts';
import type { Page, View } from '../page.ts';
import { pairControls } from '../pair/controls.ts';
import { coreOf, followDifference, hullOf, reshape } from '../pair/pair.ts';
import { ORIGIN, SIDE_COLORS, showPair } from '../pair/pictures.ts';
import { button, Choice, formatNumber, Readout, row, slider } from '../widgets.ts';
import { describeEnd, describeStep } from './narration.ts';
import { drawGap, drawNearest } from './pair.ts';

const TITLES: Record<Method, string> = { gjk: 'GJK', epa: 'GJK + EPA', mpr: 'MPR' };

/** A bound within this share of the pair's size is rounding, and reads as 0. */
const ROUNDING = 1e-14;

export const solversView: View = {
  title: 'Solvers',
  lesson: () =>
    'A solver never builds the difference. It probes for the farthest point in one direction at a time, and each ' +
    'probe narrows the bounds on the distance.',

  open(page: Page, signal: AbortSignal): Child[] {
    const { pair } = page;
    const library = LIBRARIES[page.dimensions];
    const followCores = followDifference();
    const readout = new Readout();
    const story = el('p', { className: 'story', ariaLive: 'polite' });
    const note = el('p', { className: 'muted' });
    let hulls: Placed[];
    let separation: Separation<number[]>;
    let steps: Step<number[]>[] = [];
    /** One past the last step stands for the result. */
    let index = 0;

    const goTo = (wanted: number): void => {
      index = Math.max(0, Math.min(steps.length, wanted));
      Object.assign(scrubber, { max: `${steps.length}`, value: `${index}` });
      // Unlike `disabled`, this keeps the keyboard's focus.
      back.ariaDisabled = String(index === 0);
      next.ariaDisabled = String(index === steps.length);
      const step = steps.at(index);
      story.textContent = step ? describeStep(step, steps[index - 1]) : describeEnd(page.method, steps, separation);
      const { lower, upper } = step ?? steps.at(-1) ?? { lower: -Infinity, upper: Infinity };
      const bound = (value: number): string => formatNumber(Math.abs(value) < ROUNDING * pair.size ? 0 : value, 7);
      readout.show({
        Probe: step ? `${index + 1} of ${steps.length} (${step.solver.toUpperCase()})` : `all ${steps.length} done`,
        'At least': bound(lower),
        'At most': bound(upper),
      });
      for (const pane of page.panes) pane.redraw();
    };
    const scrubber = Object.assign(slider(0, 1, 0, goTo), { ariaLabel: 'Probe' });
    const [back, next] = [button('Back', () => goTo(index - 1)), button('Next', () => goTo(index + 1))];
    next.className = 'primary';

    const update = (): void => {
      const wasAtEnd = index > 0 && index === steps.length;
      hulls = reshape(pair.bodies, hullOf);
      const [a, b] = hulls.map(toCollider);
      separation = library.distance(a, b);
      steps = library.trace(a, b, { method: page.method });
      const hasRadius = page.method !== 'mpr' && differs(reshape(hulls, coreOf), hulls);
      fill(note, [
        differs(hulls, pair.bodies) && 'Solvers take convex shapes, so they are given the hull. ',
        hasRadius && 'GJK and EPA probe a round shape’s sharp core, and add its radius to the bounds.',
      ]);
      goTo(wasAtEnd ? steps.length : index);
    };
    const methods = new Choice('Solver', TITLES, page.method, (method) => {
      [page.method, index] = [method, 0];
      update();
    });
    /** MPR alone sees the shapes with their radii. */
    const probed = (step?: Step<number[]>): Placed[] => (step?.solver === 'mpr' ? hulls : reshape(hulls, coreOf));
    const differs = (these: Placed[], those: Placed[]): boolean =>
      these.some(({ shape }, i) => shape !== those[i].shape);

    showPair(page, signal, {
      update,
      overShapes(pen: Pen): void {
        const step = steps.at(index);
        for (const [side, body] of probed(step).entries()) {
          if (body.shape !== pair.bodies[side].shape) pen.shape(body, SIDE_COLORS[side], 0.2);
          if (!step) continue;
          const direction = toVector(step.direction).multiplyScalar(side === 0 ? 1 : -1);
          drawProbe(pen, supportOf(toCollider(body), direction), direction, pair.size / 3, SIDE_COLORS[side]);
        }
        if (!step) drawGap(pen, toVector(separation.pointA), toVector(separation.pointB), separation.distance);
      },
      overDifference(pen: Pen, difference: Placed): void {
        const step = steps.at(index) ?? steps.at(-1);
        const hasCore = differs(probed(step), hulls);
        pen.shape(difference, PALETTE.purple, hasCore ? 0.08 : 0.2);
        if (hasCore) pen.shape(followCores(probed(step)), PALETTE.purple, 0.2);
        if (step) drawFigure(pen, step);
        if (step && index < steps.length) drawStep(pen, step, pair.size);
        else drawNearest(pen, separation);
      },
    });
    return [methods.element, row(back, scrubber, next), readout.element, story, note, ...pairControls(page, signal)];
  },
};

function drawProbe(pen: Pen, point: Vector3, direction: Vector3, length: number, color: string): void {
  pen.arrow(point, point.clone().addScaledVector(direction, length), { color });
  pen.dot(point, color, 5.5);
}

/** The simplex, polytope or portal. */
function drawFigure(pen: Pen, { points, faces }: Step<number[]>): void {
  const color = PALETTE.green;
  const corners = points.map(toVector);
  const isOneRing = corners.length < 3 || points[0].length === 2;
  const rings = isOneRing ? [corners] : faces.map((face) => face.map((i) => corners[i]));
  for (const ring of rings) pen.paths([ring], { color, width: rings.length > 24 ? 1 : 2, fill: 0.14 });
  for (const corner of corners) pen.dot(corner, color, corners.length > 14 ? 2.5 : 4.5);
}

/** The new point, and the plane through it beyond which the difference has nothing. */
function drawStep(pen: Pen, step: Step<number[]>, size: number): void {
  const color = PALETTE.red;
  const [point, direction] = [toVector(step.support), toVector(step.direction)];
  const pole = Math.abs(direction.z) < 0.9 ? new Vector3(0, 0, 1) : new Vector3(1, 0, 0);
  const across = pole.cross(direction).setLength(size);
  const rimAt = (angle: number): Vector3 => across.clone().applyAxisAngle(direction, angle);
  const rim =
    step.direction.length === 2
      ? [across, rimAt(Math.PI)]
      : Array.from({ length: 40 }, (_, i) => rimAt((i * Math.PI) / 20).multiplyScalar(0.45));
  pen.paths([rim.map((offset) => offset.clone().add(point))], { color, width: 1, fill: 0.1, opacity: 0.7 });
  const joined = step.solver === 'epa' ? [] : step.points.map(toVector);
  for (const corner of joined) pen.line(corner, point, { color: PALETTE.green, width: 1.5, dashed: true });
  pen.arrow(ORIGIN, direction.clone().multiplyScalar(size / 2), { color: pen.ink, width: 1.5 });
  drawProbe(pen, point, direction, size / 2, color);
}
