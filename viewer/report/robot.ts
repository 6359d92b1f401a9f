// The page of `osculate robot --html`.
import type { Sphere } from 'three';
import { formatNumber, grouped, plural, printable } from '../../src/check/text.ts';
import type { PagePair, RobotData, RobotFault } from '../../src/cli/report/data.ts';
import { modelOf } from '../../src/cli/report/model.ts';
import { el } from '../shared/dom.ts';
import { PALETTE } from '../shared/palette.ts';
import { openPage } from './page/open.ts';
import { Shell } from './page/shell.ts';
import { GHOST, Inspector } from './pairs/inspector.ts';
import { PairTable } from './pairs/table.ts';
import { Cell } from './robot/cell.ts';
import { Sliders } from './robot/sliders.ts';
import { createLook, createParts, type Look, type Part, showingThrough, sphereRound } from './scene/parts.ts';

/** The two links of the foremost pair show through the rest. */
const LINK_LOOKS = [createLook('#d3d8e0'), ...[PALETTE.a, PALETTE.b].map((color) => showingThrough(createLook(color)))];

/** Obstacles let the robot show through. */
const OBSTACLE_LOOKS = ['#8f9aa8', PALETTE.a, PALETTE.b].map((color) => createLook(color, 0.3));

/** The nearest pair follows a slider at once. All the others are measured when it has rested this long. */
const REST_MS = 150;

function describe({ row, a, b, to, time }: RobotFault): string {
  const place = to ? `Row ${row} to ${row + 1}, at ${formatNumber(100 * time, 3)}%` : `Row ${row}`;
  return printable(`${place}: ${a} and ${b}`);
}

function show(data: RobotData): void {
  const { faults, checked, failed } = data;
  const cell = new Cell(data);
  const parts = createParts(modelOf(cell.parts, data.warnings));
  const links = parts.slice(0, cell.linkCount);
  const roundRobot = (): Sphere => sphereRound(links, 1.3);
  const shell = new Shell(data, 'Robot check', roundRobot);
  const names = parts.map(({ name }) => name);
  const inspector = new Inspector(shell, parts, names, () => table.list.pick(null));

  const showPair = (isMoving = false): void => {
    const { picked } = table.list;
    if (picked) {
      inspector.isolate(cell.measure(picked.a, picked.b), isMoving);
      return;
    }
    const pair = cell.foremost();
    const lookOf = ({ drawing }: Part, i: number): Look => {
      const side = [pair?.a, pair?.b].indexOf(i) + 1;
      return drawing.endless && side === 0 ? GHOST : (i < links.length ? LINK_LOOKS : OBSTACLE_LOOKS)[side];
    };
    inspector.showAll(lookOf, 'No pairs are checked.');
    if (pair) inspector.measure(pair);
  };
  const table = new PairTable({
    names,
    lengths: shell.lengths,
    none: 'No pairs are checked.',
    onPick(pair) {
      showPair();
      if (pair) inspector.flyThere();
      else shell.showWhole(true);
    },
  });
  let listed: PagePair[] = [];
  /** While a pair is picked the rows keep their places, so that it stays under the reader's eye. */
  const listPairs = (): void => {
    const { picked } = table.list;
    const at = picked ? listed.indexOf(picked) : -1;
    listed = at < 0 ? cell.allPairs() : cell.allPairs(listed);
    if (at >= 0) {
      table.list.picked = listed[at];
      showPair();
      inspector.follow();
    }
    table.show(listed);
  };

  let timer: ReturnType<typeof setTimeout> | undefined;
  const pose = (fault?: RobotFault): void => {
    cell.pose(sliders.values, fault);
    for (const [i, link] of links.entries()) link.place(cell.parts[i]);
    showPair(true);
    inspector.follow();
    clearTimeout(timer);
    timer = setTimeout(listPairs, REST_MS);
  };
  const sliders = new Sliders(cell.slots, () => {
    poses.value = '';
    pose();
  });

  const poses = el(
    'select',
    { className: 'poses', ariaLabel: 'Pose' },
    ...faults.map((fault, i) => el('option', { value: String(i) }, describe(fault))),
    el('option', { value: 'first' }, 'First pose'),
    el('option', { value: '', hidden: true }, 'Moved by hand'),
  );
  const goToChosen = (): void => {
    const fault: RobotFault | undefined = faults[Number(poses.value)];
    sliders.set(fault ? cell.valuesAt(fault) : data.start);
    table.list.picked = null;
    pose(fault);
  };
  poses.onchange = () => {
    goToChosen();
    shell.stage.view(roundRobot(), { fly: true });
  };

  const all = plural(checked, data.path ? 'move' : 'pose');
  shell.summarise(failed === 0, failed > 0 ? `Faults in ${grouped(failed)} of ${all}` : `No faults in ${all}`, {
    Links: grouped(links.length),
    Obstacles: grouped(parts.length - links.length),
    Clearance: data.clearance > 0 ? shell.lengths.length(data.clearance) : null,
  });
  shell.panel.append(poses, sliders.element, ...table.elements);
  goToChosen();
  // Viewed once, the whole cell stays within the camera's range.
  shell.stage.view(sphereRound(parts));
  shell.showWhole(false);
}

await openPage(show);
