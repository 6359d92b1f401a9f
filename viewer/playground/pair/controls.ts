// The panel's side of the pair: all that a pointer can do can be done here by keyboard.
import { Euler, MathUtils, Quaternion } from 'three';
import { el, fill } from '../../shared/dom.ts';
import { libraryOf, toCollider, toVector } from '../library.ts';
import type { Page } from '../page.ts';
import { button, row } from '../widgets.ts';

const AXES = ['x', 'y', 'z'] as const;
/** In sizes of the pair. A shape any farther away is less than a pixel. */
const FARTHEST = 1000;

export function pairControls(page: Page, signal: AbortSignal): HTMLElement[] {
  const { pair } = page;
  const [a, b] = pair.bodies;
  /** Moves B along the normal until the pair's distance is about this share of its size. */
  const setGap = (share: number): void => {
    const { distance, normal } = libraryOf(a.shape).distance(toCollider(a), toCollider(b));
    pair.edit(1, { position: b.position.clone().addScaledVector(toVector(normal), share * pair.size - distance) });
  };
  return [
    card(page, 0, signal),
    card(page, 1, signal),
    row(
      button('Overlap', () => setGap(-0.35)),
      button('Part', () => setGap(0.5)),
      button('Copy link', () => page.share()),
    ),
  ];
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

  const read = ({ valueAsNumber }: HTMLInputElement): number => (Number.isFinite(valueAsNumber) ? valueAsNumber : 0);
  const move = (): void => {
    const position = toVector(places.map(read)).clampScalar(-FARTHEST * pair.size, FARTHEST * pair.size);
    pair.edit(side, { position });
  };
  const turn = (): void => {
    const [x, y, z] = [0, 0, ...angles.map(read)].slice(-3).map(MathUtils.degToRad);
    pair.edit(side, { rotation: new Quaternion().setFromEuler(new Euler(x, y, z)) });
  };
  const field = (name: string, step: string, oninput: () => void): HTMLInputElement =>
    el('input', { type: 'number', step, ariaLabel: `${letter} ${name}`, title: name, oninput });
  const places = AXES.slice(0, dimensions).map((axis) => field(`position ${axis}`, '0.05', move));
  const angleAxes = AXES.slice(dimensions === 3 ? 0 : 2);
  const angles = angleAxes.map((axis) => field(`degrees about ${axis}`, '5', turn));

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
      !page.panes[0].isDragging && inputs.some((x) => x.matches(':focus'));
    const euler = new Euler().setFromQuaternion(body.rotation);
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
