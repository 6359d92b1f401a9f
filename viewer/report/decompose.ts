// The page of `osculate decompose --html`.
import { Color, SRGBColorSpace } from 'three';
import { grouped, plural } from '../../src/check/text.ts';
import type { DecompositionData } from '../../src/cli/report/data.ts';
import { el, fill } from '../shared/dom.ts';
import { PALETTE } from '../shared/palette.ts';
import { type Column, List } from './page/list.ts';
import { openPage } from './page/open.ts';
import { chooser, factList, Shell } from './page/shell.ts';
import { createLook, createParts, type Look, type Part, sphereRound } from './scene/parts.ts';

interface Hull {
  part: Part;
  color: Color;
  solid: Look;
  glass: Look;
  vertices: number;
  /** Of the volume of all hulls, in percent. */
  share: number;
}

type Layers = 'Both' | 'Hulls' | 'Original';

/** Hues a golden angle apart never repeat, and lightness varies too, for readers who don't see hue. */
const colorOf = (i: number): Color =>
  new Color().setHSL(0.57 + 0.382 * i, 0.68, [0.56, 0.68, 0.45][i % 3], SRGBColorSpace);

function swatch(color: Color): HTMLElement {
  const element = el('span', { className: 'icon swatch' });
  element.style.background = color.getStyle();
  return element;
}

const percent = ({ share }: Hull): string => `${share.toFixed(share < 0.1 ? 3 : 1)}%`;

const COLUMNS: Column<Hull>[] = [
  { title: 'Hull', cell: ({ color, part }) => [swatch(color), part.name], key: ({ part }) => part.name },
  {
    title: 'Vertices',
    className: 'number',
    cell: ({ vertices }) => grouped(vertices),
    key: ({ vertices }) => vertices,
  },
  { title: 'Volume', className: 'number', cell: percent, key: ({ share }) => share },
];

function createHulls({ hulls, volumes }: DecompositionData): Hull[] {
  const total = volumes.reduce((sum, volume) => sum + volume, 0);
  return createParts(hulls).map((part, i) => {
    const color = colorOf(i);
    const figures = { vertices: part.drawing.vertices.length / 3, share: (100 * volumes[i]) / total || 0 };
    return { part, color, solid: createLook(color), glass: createLook(color, 0.62), ...figures };
  });
}

function show(data: DecompositionData): void {
  const [original, hulls] = [createParts(data.original), createHulls(data)];
  const parts = [...original, ...hulls.map(({ part }) => part)];
  const { center } = sphereRound(parts);
  const shell = new Shell(data, 'Convex decomposition', () => sphereRound(parts));
  const { stage, lengths } = shell;
  const [grey, ghost] = [createLook('#d5dae2', 1, 3), createLook(PALETTE.neutral, 0.16, 3)];
  const spread = el('input', { type: 'range', min: '0', max: '1', step: '0.01', value: '0' });
  let layers: Layers = 'Both';

  const dress = (): void => {
    const { picked } = list;
    const isApart = picked !== null || spread.valueAsNumber > 0;
    for (const part of original) part.wear(layers === 'Hulls' ? null : isApart && layers === 'Both' ? ghost : grey);
    for (const hull of hulls) {
      const { part } = hull;
      const isShown = layers !== 'Original' && (picked ?? hull) === hull;
      part.wear(isShown ? (isApart || layers === 'Hulls' ? hull.solid : hull.glass) : null);
      part.position.subVectors(part.mesh.position, center).multiplyScalar(picked ? 0 : spread.valueAsNumber);
      part.updateMatrixWorld();
    }
    const facts = picked && { Picked: picked.part.name, Vertices: grouped(picked.vertices), Volume: percent(picked) };
    fill(shell.detail, [
      facts
        ? el('dl', { className: 'facts' }, ...factList(facts))
        : el('p', { className: 'muted' }, 'Pick a hull to see it alone on the original.'),
    ]);
    stage.redraw();
  };
  const list = new List('Hulls', COLUMNS, dress);
  spread.oninput = dress;
  spread.onchange = () => stage.view(sphereRound(parts), { fly: true });
  stage.onPick(
    () => hulls.filter(({ part }) => part.visible).map(({ part }) => part.mesh),
    (hit) => list.pick(hulls.find(({ part }) => part.mesh === hit?.object) ?? null),
  );
  const choose = (choice: Layers): void => {
    layers = choice;
    dress();
  };
  fill(shell.tools, [chooser('Show', ['Both', 'Hulls', 'Original'], choose), el('label', {}, 'Explode', spread)]);

  const count = plural(hulls.length, 'hull');
  shell.summarise(data.converged, data.converged ? count : `${count}, short of the tolerance`, {
    'Strays at most': lengths.length(data.error),
    Tolerance: lengths.length(data.tolerance),
    Triangles: grouped(original.reduce((sum, { drawing }) => sum + drawing.indices.length / 3, 0)),
  });
  for (const part of parts) stage.scene.add(part);
  shell.panel.classList.add('slim');
  shell.panel.append(list.element);
  list.show(hulls);
  dress();
  shell.showWhole(false);
}

await openPage(show);
