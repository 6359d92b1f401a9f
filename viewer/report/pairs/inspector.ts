// Shows one pair: its two parts alone, the place, and the gap or depth.
import { Sphere, Vector3 } from 'three';
import type { PagePair } from '../../../src/cli/report/data.ts';
import { el, fill } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';
import type { Lengths } from '../page/lengths.ts';
import { chooser, factList, type Shell } from '../page/shell.ts';
import { Dimension, middleOf } from '../scene/dimension.ts';
import { createLook, type Look, type Part } from '../scene/parts.ts';
import { Section } from '../scene/section.ts';
import { STATUS_STYLES, statusIcon } from './status.ts';

/** How much each mode takes in, as shares of the smaller part's radius and of the distance, whichever is more. */
const MODES = { 'See-through': [1.9, 1], Section: [0.8, 1.5], 'Close-up': [0.002, 6] };

type Mode = keyof typeof MODES;

/** The larger part of a pair is the clearer, since it is the one that hides the other. */
const CLEAR = [PALETTE.a, PALETTE.b].map((color) => createLook(color, 0.2));
const FROSTED = [PALETTE.a, PALETTE.b].map((color) => createLook(color, 0.7));
const CUT = [PALETTE.a, PALETTE.b].map((color) => createLook(color));
export const GHOST = createLook(PALETTE.neutral, 0.1);

export class Inspector {
  private readonly dimension: Dimension;
  private readonly section: Section;
  private readonly tools: HTMLElement[];
  private pair: PagePair | null = null;
  private mode: Mode = 'See-through';
  private showsOthers = false;

  /** `onLeave` is called when the user asks for the whole model again. */
  constructor(
    private readonly shell: Shell,
    private readonly parts: Part[],
    onLeave: () => void,
  ) {
    const { stage } = shell;
    for (const part of parts) stage.scene.add(part);
    this.dimension = new Dimension(stage);
    this.section = new Section(stage);
    for (const { faces, edges } of CUT) faces.clippingPlanes = edges.clippingPlanes = [this.section.plane];
    stage.beforeDraw = () => {
      this.dimension.fitToCamera();
      this.section.fitToCamera();
    };
    const modes = chooser('View', Object.keys(MODES) as Mode[], (mode) => {
      this.mode = mode;
      this.dress();
      this.flyThere();
    });
    const others = el('button', { ariaPressed: 'false' }, 'Other parts');
    others.onclick = () => {
      this.showsOthers = !this.showsOthers;
      others.ariaPressed = String(this.showsOthers);
      this.dress();
    };
    this.tools = [el('button', { onclick: onLeave, title: 'Escape' }, '← All'), modes, others];
  }

  /** Shows all parts, each in the look that it is given. */
  showAll(lookOf: (part: Part, index: number) => Look, hint: string): void {
    this.pair = null;
    for (const [i, part] of this.parts.entries()) part.wear(part.drawing.endless ? GHOST : lookOf(part, i));
    this.section.hide();
    this.dimension.hide();
    fill(this.shell.tools, []);
    fill(this.shell.detail, [el('p', { className: 'muted' }, hint)]);
  }

  /** Shows a pair's parts alone. The camera stays where it is. */
  isolate(pair: PagePair): void {
    if (!this.pair) fill(this.shell.tools, this.tools);
    this.pair = pair;
    this.dress();
    this.measure(pair);
  }

  /** Draws a pair's gap or depth, and puts it into words. */
  measure(pair: PagePair): void {
    const { status, distance } = pair;
    const { lengths, detail } = this.shell;
    const { measure } = STATUS_STYLES[status];
    const value = lengths.length(status === 'touching' ? distance : Math.abs(distance));
    this.dimension.show(pair, [statusIcon(status), `${measure} `, distance !== 0 && el('b', {}, value)]);
    const names = (['a', 'b'] as const).map((side) => el('li', { className: side }, this.parts[pair[side]].name));
    const facts = {
      [status === 'touching' ? 'Distance' : measure]: value,
      // A touching pair's distance is shown rounded, so its bound would say too much.
      'Error bound': status === 'touching' ? null : errorText(pair, lengths),
      [lengths.unit ? `At (${lengths.unit})` : 'At']: lengths.point(middleOf(pair).toArray()),
    };
    fill(detail, [el('ul', { className: 'names' }, ...names), el('dl', { className: 'facts' }, ...factList(facts))]);
  }

  flyThere(): void {
    const { pair, mode } = this;
    if (!pair) return;
    const { stage } = this.shell;
    const smaller = smallerOf(this.parts[pair.a], this.parts[pair.b]);
    const [ofPart, ofDistance] = MODES[mode];
    const radius = Math.max(ofPart * smaller.radius, ofDistance * Math.abs(pair.distance));
    const side = sideView(new Vector3(...pair.normal), smaller, stage.home);
    const from = side.addScaledVector(stage.home, mode === 'See-through' ? 0.8 : 0.15);
    stage.view(new Sphere(middleOf(pair), radius), { from, fly: true });
  }

  private dress(): void {
    const { pair, parts } = this;
    if (!pair) return;
    const isCut = this.mode !== 'See-through';
    const both: [Part, Part] = [parts[pair.a], parts[pair.b]];
    const smaller = smallerOf(...both);
    for (const part of parts) part.wear(this.showsOthers ? GHOST : null);
    for (const [side, part] of both.entries()) part.wear((isCut ? CUT : part === smaller ? FROSTED : CLEAR)[side]);
    if (isCut) this.section.show(both, middleOf(pair), new Vector3(...pair.normal));
    else this.section.hide();
    this.shell.stage.redraw();
  }
}

/** A share of the distance. */
const ROUNDING = 1e-12;

function errorText({ error, distance }: PagePair, lengths: Lengths): string {
  if (error === null) return 'none';
  return error <= ROUNDING * Math.abs(distance) ? 'exact' : `± ${lengths.length(Number(error.toPrecision(2)))}`;
}

const smallerOf = (a: Part, b: Part): Part => (a.radius < b.radius ? a : b);

/** A direction square to the normal and to an axis of the part, so that a shaft in its bore is seen lengthwise. */
function sideView(normal: Vector3, part: Part, home: Vector3): Vector3 {
  const axes = [2, 1, 0].map((axis) => new Vector3().setComponent(axis, 1).applyQuaternion(part.quaternion));
  const slant = (axis: Vector3): number => Math.round(100 * Math.abs(axis.dot(normal)));
  const side = axes
    .reduce((best, axis) => (slant(axis) < slant(best) ? axis : best))
    .cross(normal)
    .normalize();
  return side.dot(home) < 0 ? side.negate() : side;
}
