import { type Child, el, fill } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';
import type { Pen } from '../drawing/pen.ts';
import { drawEnclosure, drawFigure, drawProbe, drawSupport } from '../lessons/figures.ts';
import { Lesson, type Probe } from '../lessons/lesson.ts';
import { describeEnd, describeProbe } from '../lessons/narration.ts';
import { type Method, type Placed, supportOf, toCollider, toVector } from '../library.ts';
import type { Page, View } from '../page.ts';
import { pairControls } from '../pair/controls.ts';
import { coreOf, followDifference, hullOf, reshape } from '../pair/pair.ts';
import { SIDE_COLORS, showPair } from '../pair/pictures.ts';
import { button, Choice, formatNumber, Readout, row, slider } from '../widgets.ts';
import { drawGap, drawNearest } from './pair.ts';

const TITLES: Record<Method, string> = { gjk: 'GJK', epa: 'GJK + EPA', mpr: 'MPR' };

/** A bound within this share of the pair's size is rounding, and reads as 0. */
const ROUNDING = 1e-14;

const differs = (these: Placed[], those: Placed[]): boolean => these.some(({ shape }, i) => shape !== those[i].shape);

export const solversView: View = {
  title: 'Solvers',
  lesson: () =>
    'A solver never builds the difference. It probes for the farthest point in one direction at a time, and each ' +
    'probe narrows the bounds on the distance.',

  open(page: Page, signal: AbortSignal): Child[] {
    const { pair, settings } = page;
    const followCores = followDifference();
    const readout = new Readout();
    const story = el('p', { className: 'story', ariaLive: 'polite' });
    const note = el('p', { className: 'muted' });
    let lesson: Lesson;
    /** One past the last probe stands for the result. */
    let index = Math.round(settings.number('step', 1)) - 1;
    let isAtEnd = false;

    const goTo = (wanted: number): void => {
      const { length } = lesson.probes;
      index = Math.max(0, Math.min(length, wanted));
      isAtEnd = index === length;
      settings.set('step', index + 1);
      Object.assign(scrubber, { max: `${length}`, value: `${index}` });
      // Unlike `disabled`, this keeps the keyboard's focus.
      back.ariaDisabled = String(index === 0);
      next.ariaDisabled = String(isAtEnd);
      story.textContent = isAtEnd ? describeEnd(lesson) : describeProbe(lesson, shown());
      const { solver, lower, upper } = shown().step;
      const bound = (value: number): string => formatNumber(Math.abs(value) < ROUNDING * pair.size ? 0 : value, 7);
      readout.show({
        Probe: isAtEnd ? `all ${length} done` : `${index + 1} of ${length} (${solver.toUpperCase()})`,
        'At least': bound(lower),
        'At most': bound(upper),
      });
      for (const pane of page.panes) pane.redraw();
    };
    const shown = (): Probe => lesson.probes[index] ?? lesson.last;
    const scrubber = Object.assign(slider(0, 1, 0, goTo), { ariaLabel: 'Probe' });
    const [back, next] = [button('Back', () => goTo(index - 1)), button('Next', () => goTo(index + 1))];
    next.className = 'primary';

    const update = (): void => {
      const hulls = reshape(pair.bodies, hullOf);
      lesson = new Lesson(hulls, page.method, pair.size);
      const hasRadius = page.method !== 'mpr' && differs(reshape(hulls, coreOf), hulls);
      fill(note, [
        differs(hulls, pair.bodies) && 'Solvers take convex shapes, so they are given the hull. ',
        hasRadius && 'GJK and EPA probe a round shape’s sharp core, and add its radius to the bounds.',
      ]);
      goTo(isAtEnd ? lesson.probes.length : index);
    };
    const methods = new Choice('Solver', TITLES, page.method, (method) => {
      [page.method, index, isAtEnd] = [method, 0, false];
      update();
    });
    /** MPR alone sees the shapes with their radii. */
    const probed = (): Placed[] => (shown().step.solver === 'mpr' ? lesson.bodies : reshape(lesson.bodies, coreOf));

    showPair(page, signal, {
      update,
      overShapes(pen: Pen): void {
        for (const [side, body] of probed().entries()) {
          if (body.shape !== lesson.bodies[side].shape) pen.shape(body, SIDE_COLORS[side], 0.2);
          if (isAtEnd) continue;
          const direction = toVector(shown().step.direction).multiplyScalar(side === 0 ? 1 : -1);
          drawSupport(pen, supportOf(toCollider(body), direction), direction, pair.size / 3, SIDE_COLORS[side]);
          pen.explain('dot', SIDE_COLORS[side], side === 0 ? 'A’s farthest point' : 'B’s farthest the other way');
        }
        if (isAtEnd) drawGap(pen, lesson.separation);
      },
      overDifference(pen: Pen, difference: Placed): void {
        const hasCore = differs(probed(), lesson.bodies);
        pen.shape(difference, PALETTE.purple, hasCore ? 0.08 : 0.2);
        if (hasCore) pen.shape(followCores(probed()), PALETTE.purple, 0.2);
        const enclosure = isAtEnd && lesson.enclosure;
        if (enclosure) {
          drawEnclosure(pen, enclosure);
          return;
        }
        drawFigure(pen, lesson, shown(), pair.size);
        if (isAtEnd) drawNearest(pen, lesson.separation);
        else drawProbe(pen, shown(), pair.size);
      },
    });
    return [methods.element, row(back, scrubber, next), story, readout.element, note, ...pairControls(page, signal)];
  },
};
