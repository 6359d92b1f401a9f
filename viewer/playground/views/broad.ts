import type { BroadPhaseKind } from 'osculate';
import { Box3, BoxGeometry, Color, InstancedMesh, MathUtils, Matrix4, MeshLambertMaterial, Vector3 } from 'three';
import { type Child, el } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';
import type { Pen } from '../drawing/pen.ts';
import { boxAt, type Findings, watchBroadPhase } from '../insides/cells.ts';
import type { Dimensions } from '../library.ts';
import type { Page, View } from '../page.ts';
import { button, Choice, labelled, Readout, row, slider } from '../widgets.ts';
import { seeded } from './random.ts';

type Kind = Exclude<BroadPhaseKind, 'auto'>;

const KINDS: Record<Kind, string> = {
  octree: 'A cell shrinks to fit its boxes, and splits down the middle while it is crowded. In 2D it is a quadtree.',
  morton: 'Boxes are sorted along a Z-shaped curve through space. A cell is a run of codes that start alike.',
  kdtree: 'Each cell is cut at its median box, across its longest side, so the tree is always balanced.',
  grid: 'Only cells that hold a box are stored, by hash. Boxes too large for a cell go to a coarser grid.',
  sweep:
    'Boxes are sorted by where they start along the arrow, and each meets only those that start before it ends. Add boxes, and the scene is first cut into columns.',
  tree: 'A tree that is kept from frame to frame. Each leaf has slack around its box, so a small move changes nothing.',
  brute: 'No cells: every box is tested against every other.',
};

const FEWEST_BODIES = 10;
const MOST_BODIES = 1200;
/** Half the sides of the room. */
const ROOMS = { 2: new Vector3(8, 5.5, 0), 3: new Vector3(6, 3, 3.5) };

interface Mover {
  half: Vector3;
  /** How far it has come along each axis, where 4 is there and back. */
  phase: Vector3;
  speed: Vector3;
}

function createMovers(dimensions: Dimensions): Mover[] {
  const random = seeded(7);
  const vector = (make: () => number): Vector3 => new Vector3(make(), make(), dimensions === 3 ? make() : 0);
  return Array.from({ length: MOST_BODIES }, (_, i) => {
    const size = (i % 40 === 0 && i < 160 ? 0.45 : 0.1) * (dimensions === 3 ? 1.5 : 1);
    return {
      half: vector(() => size * (0.7 + 0.8 * random())),
      phase: vector(() => 4 * random()),
      speed: vector(() => 0.02 + 0.08 * random()),
    };
  });
}

/** Each box bounces between the walls. */
function boxesAt(movers: Mover[], room: Vector3, time: number): Float64Array {
  const boxes = new Float64Array(6 * movers.length);
  movers.forEach(({ half, phase, speed }, i) => {
    const bounce = phase.clone().addScaledVector(speed, time).toArray();
    const center = new Vector3(...bounce.map((x) => Math.abs((x % 4) - 2) - 1)).multiply(room.clone().sub(half));
    center
      .clone()
      .sub(half)
      .toArray(boxes, 6 * i);
    center.add(half).toArray(boxes, 6 * i + 3);
  });
  return boxes;
}

let cubes: InstancedMesh | undefined;

function drawBodies(pen: Pen, boxes: Box3[], colors: string[], dimensions: Dimensions): void {
  if (dimensions === 2) {
    for (const [i, box] of boxes.entries()) pen.box(box, { color: colors[i], fill: 0.85, width: 0 });
    return;
  }
  cubes ??= new InstancedMesh(new BoxGeometry(), new MeshLambertMaterial(), MOST_BODIES);
  for (const [i, box] of boxes.entries()) {
    const place = new Matrix4().scale(box.getSize(new Vector3())).setPosition(box.getCenter(new Vector3()));
    cubes.setMatrixAt(i, place);
    cubes.setColorAt(i, new Color(colors[i]));
  }
  for (const attribute of [cubes.instanceMatrix, cubes.instanceColor]) if (attribute) attribute.needsUpdate = true;
  pen.solids.add(Object.assign(cubes, { count: boxes.length, frustumCulled: false }));
}

function drawCells(pen: Pen, { cells }: Findings, dimensions: Dimensions): void {
  // Wire frames pile up, so they fade as they grow in number.
  const strength = dimensions === 2 ? 1 : Math.min(0.9, 5 / Math.sqrt(cells.length));
  for (const { box, isLeaf, sweep } of cells) {
    if (dimensions === 2) box.min.z = box.max.z = 0;
    const leaf = { color: PALETTE.green, opacity: strength, fill: 0.08 };
    pen.box(box, { width: 1, ...(isLeaf ? leaf : { color: pen.ink, opacity: 0.25 * strength }) });
    pen.explain('line', isLeaf ? PALETTE.green : PALETTE.neutral, isLeaf ? 'cell of boxes' : 'cell of cells');
    if (sweep) drawSweep(pen, box, sweep.axis, sweep.members);
  }
}

/** An arrow along the column's edge, and a line to it from where each box starts. */
function drawSweep(pen: Pen, { min, max }: Box3, axis: number, members: Box3[]): void {
  const onEdge = (point: Vector3): Vector3 => min.clone().setComponent(axis, point.getComponent(axis));
  const drops = members.map((member) => [member.min, onEdge(member.min)]);
  pen.paths(drops, { color: PALETTE.green, width: 1, opacity: 0.18 });
  pen.arrow(min, onEdge(max), { color: PALETTE.green, width: 2.5 });
}

export const broadView: View = {
  title: 'Broad phases',
  lesson: () =>
    'A broad phase sorts boxes into cells, so that only neighbours are compared. Every kind finds the same pairs, ' +
    'by different cells.',

  open({ dimensions, settings, panes: [pane] }: Page, signal: AbortSignal): Child[] {
    const [movers, room] = [createMovers(dimensions), ROOMS[dimensions]];
    const readout = new Readout();
    const first = settings.choice('kind', KINDS, 'octree');
    const story = el('p', { className: 'story', ariaLive: 'polite' }, KINDS[first]);
    let count = MathUtils.clamp(
      Math.round(settings.number('boxes', dimensions === 2 ? 300 : 150)),
      FEWEST_BODIES,
      MOST_BODIES,
    );
    let [time, search] = [Math.max(0, settings.number('time', 0)), watchBroadPhase(first)];
    // A link opens on the moment that it was copied at.
    let isRunning = !settings.fields.has('time') && !matchMedia('(prefers-reduced-motion: reduce)').matches;

    const draw = (pen: Pen): void => {
      const numbers = boxesAt(movers.slice(0, count), room, time);
      const findings = search(numbers);
      const paired = new Set(findings.pairs);
      const boxes = Array.from({ length: count }, (_, i) => boxAt(numbers, i));
      const colors = boxes.map((_, i) => (paired.has(i) ? PALETTE.b : PALETTE.a));
      drawCells(pen, findings, dimensions);
      drawBodies(pen, boxes, colors, dimensions);
      pen.explain('patch', PALETTE.a, 'box');
      pen.explain('patch', PALETTE.b, 'box that overlaps another');
      readout.show({
        Boxes: `${count}`,
        'Possible pairs': ((count * (count - 1)) / 2).toLocaleString('en'),
        'Pairs tested': findings.tested.toLocaleString('en'),
        'Overlapping pairs': `${findings.pairs.length / 2}`,
        Cells: `${findings.cells.length}`,
      });
    };
    const hint = 'Pause, and compare how many pairs each kind tests.';
    pane.show({ title: 'The broad phase’s own cells', hint, dimensions, draw });
    pane.frame(new Box3(room.clone().negate(), room), 0.85);

    const refresh = (): void => {
      settings.set('boxes', count);
      settings.set('time', time);
      pane.redraw();
    };
    refresh();

    const tick = (last: number): void => {
      if (signal.aborted) return;
      requestAnimationFrame((now) => {
        if (isRunning) {
          time += Math.max(0, now - last) / 1000;
          refresh();
        }
        tick(now);
      });
    };
    tick(performance.now());

    const titles = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, kind])) as Record<Kind, string>;
    const kinds = new Choice('Kind', titles, first, (kind) => {
      settings.set('kind', kind);
      [search, story.textContent] = [watchBroadPhase(kind), KINDS[kind]];
      pane.redraw();
    });
    const pause = button(isRunning ? 'Pause' : 'Play', () => {
      isRunning = !isRunning;
      pause.textContent = isRunning ? 'Pause' : 'Play';
    });
    const amount = slider(FEWEST_BODIES, MOST_BODIES, count, (value) => {
      count = value;
      refresh();
    });
    return [kinds.element, story, readout.element, row(labelled('Boxes', amount), pause)];
  },
};
