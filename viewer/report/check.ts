// The page of `osculate check --html`.
import type { CheckData, PagePair } from '../../src/cli/report/data.ts';
import { roundBeside } from '../../src/cli/shared/lengths.ts';
import { grouped, plural } from '../../src/cli/shared/terminal.ts';
import { openPage } from './page/open.ts';
import { Shell } from './page/shell.ts';
import { GHOST, Inspector } from './pairs/inspector.ts';
import { PairTable } from './pairs/table.ts';
import { Markers } from './scene/markers.ts';
import { createLook, createParts, sphereRound } from './scene/parts.ts';

/** Greys that tell neighbouring parts apart, and leave the colours to the findings. */
const GREYS = ['#c9cfd8', '#a3b1c4', '#dcd8cf', '#8f9aa8', '#b9c6c4'].map((grey) => createLook(grey));

function show(data: CheckData): void {
  const { model, faults, clearance, tolerance } = data;
  const parts = createParts(model);
  const whole = sphereRound(parts);
  const shell = new Shell(data, 'Clash report', () => whole);
  const { stage, lengths } = shell;
  // As in the command's table: within the default tolerance, a distance is only rounding.
  const settle = (distance: number): number => (tolerance ? roundBeside(distance, tolerance, 3) : 0);
  const pairs = data.pairs.map((pair) =>
    pair.status === 'touching' ? { ...pair, distance: settle(pair.distance) } : pair,
  );

  const markers = new Markers(stage);
  const inspector = new Inspector(shell, parts, () => table.list.pick(null));
  let listed: PagePair[] = pairs;

  /** Under a filter, the parts of the pairs that it hides fade. */
  const showAll = (): void => {
    const involved = new Set(listed.flatMap(({ a, b }) => [a, b]));
    const isFiltered = listed.length < pairs.length && listed.length > 0;
    const hint = pairs.length > 0 ? 'Pick a pair in the list, or its mark on the model. ' : '';
    inspector.showAll(
      (_, i) => (isFiltered && !involved.has(i) ? GHOST : GREYS[model.parts[i].drawing % GREYS.length]),
      stage.renderer ? `${hint}Drag to turn, scroll to zoom.` : 'Pick a pair in the list to read its figures.',
    );
  };
  const table = new PairTable({
    names: parts.map(({ name }) => name),
    lengths,
    none: 'No parts overlap, touch or come too close.',
    onPick(pair) {
      markers.visible = pair === null;
      if (pair) {
        inspector.isolate(pair);
        inspector.flyThere();
      } else {
        showAll();
        shell.showWhole(true);
      }
    },
    onFilter(shown) {
      listed = shown;
      markers.mark(shown);
      if (!table.list.picked) showAll();
    },
  });
  stage.onPick(
    () => parts.filter(({ mesh }) => mesh.material !== GHOST.faces).map(({ mesh }) => mesh),
    (hit, event) => {
      if (table.list.picked) return;
      const pair = markers.pairAt(event);
      if (pair) table.list.pick(pair);
      else table.showOnly(parts.findIndex(({ mesh }) => mesh === hit?.object));
    },
  );

  shell.summarise(faults === 0, faults > 0 ? plural(faults, 'fault') : 'No faults', {
    Parts: grouped(parts.length),
    Clearance: clearance ? lengths.length(clearance) : null,
    Tolerance: tolerance === null ? 'rounding only' : lengths.length(tolerance),
  });
  shell.panel.append(...table.elements);
  table.show(pairs);
  shell.showWhole(false);
}

await openPage(show);
