// Shows one pair: its two parts alone, the places, and the gap or depth.
import { Sphere, Vector3 } from 'three';
import { remarksOn } from '../../../src/check/output/words.ts';
import type { PagePair } from '../../../src/cli/report/data.ts';
import { el, fill } from '../../shared/dom.ts';
import { PALETTE } from '../../shared/palette.ts';
import type { Lengths } from '../page/lengths.ts';
import { chooser, factList, type Shell } from '../page/shell.ts';
import { Dimension, middleOf } from '../scene/dimension.ts';
import { Outlines } from '../scene/outlines.ts';
import { createLook, type Look, type Part } from '../scene/parts.ts';
import { Section } from '../scene/section.ts';
import { findSpots, type Spot, sphereOf } from './spots.ts';
import { STATUS_STYLES, statusIcon } from './status.ts';

/** How much each mode takes in, as shares of the smaller part's radius and of the distance, whichever is more. */
const MODES = { 'See-through': [1.9, 1], Section: [0.8, 1.5], 'Close-up': [0.0001, 6] };

type Mode = keyof typeof MODES;

/** The meshes of a picked pair stray by at most this share of its distance. */
const FINENESS = 0.02;
/** A pair that only touches is drawn as if it were this share of its smaller part apart. */
const TOUCH = 3e-4;
/** A place that the user has stepped to is shown with this many times its radius round it. */
const ROUND_PLACE = 3;

/** The places of a pair with more triangles are looked for only once it has stayed picked this long. */
const FEW_TRIANGLES = 3000;
const REST_MS = 700;

/** The larger part of a pair is the clearer, since it is the one that hides the other. */
const CLEAR = [PALETTE.a, PALETTE.b].map((color) => createLook(color, 0.2));
const FROSTED = [PALETTE.a, PALETTE.b].map((color) => createLook(color, 0.7));
const CUT = [PALETTE.a, PALETTE.b].map((color) => createLook(color));
export const GHOST = createLook(PALETTE.neutral, 0.1);

export class Inspector {
  private readonly dimension: Dimension;
  private readonly section: Section;
  private readonly outlines = new Outlines();
  private readonly tools: HTMLElement[];
  private readonly stepper = el('div', { className: 'chooser places', role: 'group', ariaLabel: 'Places' });
  private readonly placeName = el('button', { onclick: () => this.goTo(this.place) });
  private pair: PagePair | null = null;
  private spots: Spot[] = [];
  private place = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private mode: Mode = 'See-through';
  private showsOthers = false;

  /** `names` may go on past `parts`. `onLeave` is called when the user asks for the whole model again. */
  constructor(
    private readonly shell: Shell,
    private readonly parts: Part[],
    private readonly names: string[],
    onLeave: () => void,
  ) {
    const { stage } = shell;
    for (const part of parts) stage.scene.add(part);
    stage.scene.add(this.outlines);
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
    const step = (by: number, label: string, sign: string): HTMLElement =>
      el('button', { ariaLabel: label, onclick: () => this.goTo(this.place + by) }, sign);
    this.stepper.append(step(-1, 'Previous place', '‹'), this.placeName, step(1, 'Next place', '›'));
    this.tools = [el('button', { onclick: onLeave, title: 'Escape' }, '← All'), modes, others, this.stepper];
  }

  /** Shows all parts, each in the look that it is given. */
  showAll(lookOf: (part: Part, index: number) => Look, hint: string): void {
    this.release();
    for (const [i, part] of this.parts.entries()) part.wear(lookOf(part, i));
    this.section.hide();
    this.dimension.hide();
    this.outlines.visible = false;
    fill(this.shell.tools, []);
    fill(this.shell.detail, [el('p', { className: 'muted' }, hint)]);
  }

  /** Shows a pair's parts alone. The camera stays where it is. Parts that `areMoving` skip the slow work. */
  isolate(pair: PagePair, areMoving = false): void {
    if (!this.pair) fill(this.shell.tools, this.tools);
    this.release();
    this.pair = pair;
    const both = this.partsOf(pair);
    const normal = new Vector3(...pair.normal);
    for (const part of areMoving ? [] : both) {
      part.refine(FINENESS * this.scaleOf(pair), part === both[0] ? normal : normal.clone().negate());
    }
    const isLarge = both.some(({ drawing }) => drawing.indices.length > 3 * FEW_TRIANGLES);
    const show = (spots: Spot[]): void => {
      [this.spots, this.place] = [spots, 0];
      this.dress();
    };
    show(isLarge ? [{ point: middleOf(pair), normal, outline: [] }] : findSpots(pair, both, !areMoving));
    if (isLarge && !areMoving)
      this.timer = setTimeout(() => {
        show(findSpots(pair, both, true));
        // The dimension may have slid out of a close view.
        if (this.mode !== 'See-through') this.flyThere();
      }, REST_MS);
  }

  /** Draws a pair's gap or depth at `point`, and puts it into words. */
  measure(pair: PagePair, point = middleOf(pair)): void {
    const { status, distance } = pair;
    const label = [
      statusIcon(status),
      `${STATUS_STYLES[status].measure} `,
      distance !== 0 && el('b', {}, this.valueOf(pair)),
    ];
    this.dimension.show(point, new Vector3(...pair.normal), Math.abs(distance), label);
    this.describe(pair);
  }

  flyThere(): void {
    const { pair, mode } = this;
    if (!pair) return;
    const { stage } = this.shell;
    const side = sideView(this.spots[this.place].normal, smallerOf(...this.partsOf(pair)), stage.home);
    const from = side.addScaledVector(stage.home, mode === 'See-through' ? 0.8 : 0.15);
    stage.view(this.focus(pair), { from, fly: true });
  }

  /** Keeps a pair that has moved in view, from the same side. */
  follow(): void {
    if (this.pair) this.shell.stage.view(this.focus(this.pair));
  }

  private focus(pair: PagePair): Sphere {
    const [ofPart, ofDistance] = MODES[this.mode];
    const { point, outline } = this.spots[this.place];
    const whole = ofPart * smallerOf(...this.partsOf(pair)).radius;
    const near = this.spots.length > 1 ? Math.min(whole, ROUND_PLACE * sphereOf(outline).radius) : whole;
    const isOverview = this.mode === 'See-through' && this.place === 0;
    return new Sphere(point, Math.max(isOverview ? whole : near, ofDistance * this.scaleOf(pair)));
  }

  private goTo(place: number): void {
    this.place = (place + this.spots.length) % this.spots.length;
    this.dress();
    this.flyThere();
  }

  private partsOf({ a, b }: PagePair): [Part, Part] {
    return [this.parts[a], this.parts[b]];
  }

  /** The length that must be plain to see. */
  private scaleOf(pair: PagePair): number {
    return Math.abs(pair.distance) || TOUCH * smallerOf(...this.partsOf(pair)).radius;
  }

  private release(): void {
    clearTimeout(this.timer);
    if (this.pair) for (const part of this.partsOf(this.pair)) part.coarsen();
    this.pair = null;
  }

  private valueOf({ status, distance }: PagePair): string {
    return this.shell.lengths.length(status === 'touching' || status === 'fixed' ? distance : Math.abs(distance));
  }

  private describe(pair: PagePair, point = middleOf(pair)): void {
    const { status, a, b, note } = pair;
    const { lengths, detail } = this.shell;
    const names = [el('li', { className: 'a' }, this.names[a]), el('li', { className: 'b' }, this.names[b])];
    const size = Math.min(...[a, b].map((part) => this.parts[part]?.radius ?? 1));
    const facts = {
      [status === 'touching' ? 'Distance' : STATUS_STYLES[status].measure]: this.valueOf(pair),
      // A touching pair's distance is shown rounded, so its bound would say too much.
      'Error bound': status === 'touching' ? null : errorText(pair, lengths),
      [lengths.unit ? `At (${lengths.unit})` : 'At']: lengths.point(point.toArray(), size),
      Note: [...remarksOn(pair), ...(note ? [note] : [])].join(', '),
    };
    fill(detail, [el('ul', { className: 'names' }, ...names), el('dl', { className: 'facts' }, ...factList(facts))]);
  }

  private dress(): void {
    const { pair, parts, spots, place } = this;
    if (!pair) return;
    const isCut = this.mode !== 'See-through';
    const both = this.partsOf(pair);
    const smaller = smallerOf(...both);
    for (const part of parts) part.wear(this.showsOthers ? GHOST : null);
    for (const [side, part] of both.entries()) part.wear((isCut ? CUT : part === smaller ? FROSTED : CLEAR)[side]);
    const { point, normal } = spots[place];
    if (isCut) this.section.show(both, point, normal);
    else this.section.hide();
    this.outlines.show(
      spots.map(({ outline }) => outline),
      place,
    );
    this.outlines.visible = !isCut;
    this.stepper.hidden = spots.length < 2;
    this.placeName.textContent = `Place ${place + 1} of ${spots.length}`;
    // Only the deepest place has been measured.
    if (place === 0) this.measure(pair, point);
    else {
      this.dimension.hide();
      this.describe({ ...pair, note: 'the depth is that of place 1' }, point);
    }
    this.shell.stage.redraw();
  }
}

/** A share of the distance. */
const ROUNDING = 1e-12;

function errorText({ error, distance }: PagePair, lengths: Lengths): string {
  if (error === null) return 'unknown: it may be deeper';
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
