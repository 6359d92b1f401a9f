// The page of `osculate check --html`.
import { Sphere } from 'three';
import { shownDistance } from '../../src/check/output/words.ts';
import { isFailure } from '../../src/check/report.ts';
import { grouped, plural, printable } from '../../src/check/text.ts';
import type { CheckData, PagePair } from '../../src/cli/report/data.ts';
import { openPage } from './page/open.ts';
import { Shell } from './page/shell.ts';
import { GHOST, Inspector } from './pairs/inspector.ts';
import { PairTable } from './pairs/table.ts';
import { middleOf } from './scene/dimension.ts';
import { Markers } from './scene/markers.ts';
import { createLook, createParts, sphereRound } from './scene/parts.ts';

/** Greys that tell neighbouring parts apart, and leave the colours to the findings. */
const GREYS = ['#c9cfd8', '#a3b1c4', '#dcd8cf', '#8f9aa8', '#b9c6c4'].map((grey) => createLook(grey));

/** How much of the model is shown round a fault that has gone. */
const ROUND_FIXED = 0.3;

/** The failures first. The parts of a fixed fault may be gone too, so its names are added to `names`. */
function listOf({ pairs, fixed, tolerance, rules }: CheckData, names: string[]): PagePair[] {
  const present = pairs.map((pair) => {
    const note = pair.rule === undefined ? undefined : printable(`by the rule ${rules[pair.rule].text}`);
    return { ...pair, distance: shownDistance(pair, tolerance), note };
  });
  const gone = (fixed ?? []).map((pair): PagePair => {
    const [a, b] = [pair.a, pair.b].map((name) => names.push(printable(name)) - 1);
    return { ...pair, a, b, status: 'fixed', fault: false };
  });
  return [...present.filter(isFailure), ...gone, ...present.filter((pair) => !isFailure(pair))];
}

function verdictOf({ pairs, fixed }: CheckData): string {
  const failures = pairs.filter(isFailure).length;
  const noun = fixed ? 'new or worse fault' : 'fault';
  return failures > 0 ? plural(failures, noun) : `No ${noun}s`;
}

/** Whatever makes the verdict milder than a plain check's, or different. */
function noteScope(shell: Shell, { hull, rules, pairs }: CheckData): void {
  const ignored = rules.reduce((sum, rule) => sum + (rule.ignore ? rule.pairs : 0), 0);
  const allowed = pairs.filter((pair) => pair.allowed).length;
  const summary = [
    hull && 'Checked as convex hulls, not as the parts themselves',
    rules.some(({ ignore }) => ignore) && `${plural(ignored, 'pair')} ignored`,
    rules.some(({ ignore }) => !ignore) && `${plural(allowed, 'pair')} allowed by rules`,
  ].filter(Boolean);
  const lines = rules.map(({ text, pairs }) => `${text}: ${plural(pairs, 'nearby pair')}`);
  if (summary.length > 0) shell.note(summary.join(' · '), hull ? ['A hull fills holes and pockets.', ...lines] : lines);
}

function show(data: CheckData): void {
  const { model, clearance, tolerance } = data;
  const parts = createParts(model);
  const whole = sphereRound(parts);
  const shell = new Shell(data, 'Clash report', () => whole);
  const { stage, lengths } = shell;
  const names = parts.map(({ name }) => name);
  const pairs = listOf(data, names);

  const markers = new Markers(stage);
  const inspector = new Inspector(shell, parts, names, () => table.list.pick(null));
  let listed = pairs;

  /** Under a filter, the parts of the pairs that it hides fade. */
  const showAll = (): void => {
    const involved = new Set(listed.flatMap(({ a, b }) => [a, b]));
    const isFiltered = listed.length < pairs.length && listed.length > 0;
    const hint = pairs.length > 0 ? 'Pick a pair in the list, or its mark on the model. ' : '';
    inspector.showAll(
      ({ drawing }, i) =>
        drawing.endless || (isFiltered && !involved.has(i)) ? GHOST : GREYS[model.parts[i].drawing % GREYS.length],
      stage.renderer ? `${hint}Drag to turn, scroll to zoom.` : 'Pick a pair in the list to read its figures.',
    );
  };
  const table = new PairTable({
    names,
    lengths,
    none: 'No parts overlap, touch or come too close.',
    onPick(pair) {
      markers.visible = pair === null;
      if (!pair) {
        showAll();
        shell.showWhole(true);
      } else if (pair.status === 'fixed') {
        inspector.showAll(() => GHOST, '');
        inspector.measure(pair);
        stage.view(new Sphere(middleOf(pair), ROUND_FIXED * whole.radius), { fly: true });
      } else {
        inspector.isolate(pair);
        inspector.flyThere();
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

  shell.summarise(!data.pairs.some(isFailure), verdictOf(data), {
    Parts: grouped(parts.length),
    Clearance: clearance ? lengths.length(clearance) : null,
    Tolerance: tolerance === null ? 'default' : lengths.length(tolerance),
  });
  noteScope(shell, data);
  shell.panel.append(...table.elements);
  table.show(pairs);
  shell.showWhole(false);
}

await openPage(show);
