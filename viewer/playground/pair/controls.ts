// The panel's side of the pair: all that a pointer can do can be done here by keyboard.
import type { Separation } from 'osculate';
import { Euler, MathUtils, Quaternion, type Vector3 } from 'three';
import { el, fill } from '../../shared/dom.ts';
import { libraryOf, toCollider, toVector } from '../library.ts';
import type { Page } from '../page.ts';
import { button, row } from '../widgets.ts';
import type { Pair } from './pair.ts';

const AXES = ['x', 'y', 'z'] as const;
type Axis = (typeof AXES)[number];
/** In sizes of the pair. A shape any farther away is less than a pixel. */
const FARTHEST = 1000;
/** What the Overlap and Part buttons aim for, in sizes of the pair. */
const DEPTH = 0.35;
const GAP = 0.5;

export function pairControls(page: Page, signal: AbortSignal): HTMLElement[] {
  const { pair } = page;
  const moves = [button('Overlap', () => overlap(pair)), button('Part', () => part(pair))];
  return [card(page, 0, signal), card(page, 1, signal), row(...moves)];
}

function measure({ bodies: [a, b] }: Pair, position: Vector3): Separation<number[]> {
  return libraryOf(a.shape).distance(toCollider(a), toCollider({ ...b, position }));
}

function overlap(pair: Pair): void {
  const { position } = pair.bodies[1];
  const { distance, normal } = measure(pair, position);
  pair.edit(1, {
    position: toVector(normal)
      .multiplyScalar(-DEPTH * pair.size - distance)
      .add(position),
  });
}

function part(pair: Pair): void {
  const [a, b] = pair.bodies;
  const gap = GAP * pair.size;
  const { distance, normal } = measure(pair, b.position);
  const found = libraryOf(a.shape).depenetrate(toCollider(a), toCollider(b), { tolerance: gap / 4 });
  const exit = toVector(found?.translation ?? [0, 0]);
  const away = exit.lengthSq() > 0 ? exit.clone().normalize() : toVector(normal);
  const position = exit.add(b.position).addScaledVector(away, gap - Math.max(distance, 0));
  // On its way out of a concave shape, B may run into another part of it.
  while (measure(pair, position).distance < gap / 4) position.addScaledVector(away, gap / 2);
  pair.edit(1, { position });
}

function card(page: Page, side: number, signal: AbortSignal): HTMLElement {
  const { pair, dimensions } = page;
  const [body, letter] = [pair.bodies[side], 'AB'[side]];
  const select = el('select', { ariaLabel: `Shape ${letter}` });
  select.onchange = (): void => pair.edit(side, pair.shapes[select.selectedIndex]);
  const files = el('input', { type: 'file', multiple: true, hidden: true });
  files.onchange = (): void => {
    page.load([...(files.files ?? [])], side);
    files.value = '';
  };
  const open = Object.assign(
    button('Open…', () => files.click()),
    { ariaLabel: `Open a model as ${letter}`, title: 'STL, OBJ, PLY, glTF, GLB, COLLADA or scene JSON' },
  );

  // The fields show rounded numbers, so an edit takes only its own field's.
  const move = (axis: number, value: number): void => {
    const place = MathUtils.clamp(value, -FARTHEST * pair.size, FARTHEST * pair.size);
    pair.edit(side, { position: body.position.clone().setComponent(axis, place) });
  };
  const euler = new Euler();
  const turn = (axis: Axis, degrees: number): void => {
    euler[axis] = MathUtils.degToRad(degrees);
    pair.edit(side, { rotation: new Quaternion().setFromEuler(euler) });
  };
  const field = (name: string, step: string, onValue: (value: number) => void): HTMLInputElement => {
    const input = el('input', { type: 'number', step, ariaLabel: `${letter} ${name}`, title: name });
    input.oninput = (): void => {
      // Half-typed text, such as a lone minus sign, moves nothing.
      if (Number.isFinite(input.valueAsNumber)) onValue(input.valueAsNumber);
    };
    return input;
  };
  const places = AXES.slice(0, dimensions).map((axis, i) =>
    field(`position ${axis}`, '0.05', (value) => move(i, value)),
  );
  const angleAxes = AXES.slice(dimensions === 3 ? 0 : 2);
  const angles = angleAxes.map((axis) => field(`degrees about ${axis}`, '5', (value) => turn(axis, value)));

  const sync = (): void => {
    if (select.length !== pair.shapes.length) {
      fill(
        select,
        pair.shapes.map(({ name }) => el('option', {}, name)),
      );
    }
    select.selectedIndex = pair.shapes.findIndex(({ shape }) => shape === body.shape);
    // What is being typed is left alone. So are its neighbours, since one rotation has several sets of angles.
    const isTyped = (inputs: Element[]): boolean =>
      !page.panes[0].isDragging && inputs.some((x) => x === document.activeElement);
    if (!isTyped(angles)) euler.setFromQuaternion(body.rotation);
    for (let i = 0; i < places.length && !isTyped(places); i++) {
      places[i].valueAsNumber = Number(body.position[AXES[i]].toFixed(2));
    }
    for (let i = 0; i < angles.length && !isTyped(angles); i++) {
      angles[i].valueAsNumber = Math.round(MathUtils.radToDeg(euler[angleAxes[i]]));
    }
  };
  pair.addEventListener('change', sync, { signal });
  sync();
  const caption = (text: string): HTMLElement => el('span', { className: 'muted' }, text);
  return el(
    'div',
    { className: 'card', data: { side: `${side}` } },
    el('div', { className: 'card-head' }, el('b', {}, letter), select, open, files),
    el('div', { className: 'pose' }, caption('Position'), ...places),
    el('div', { className: 'pose' }, caption('Degrees'), ...angles),
  );
}
