// We choose how exact surfaces are meshed, so the meshing must not decide a pair. Where it might, it is made finer.
import { convert, type Unit } from '../../io/model/units.ts';
import { meshesIn } from '../parts/nested.ts';
import { isGlobalId, type Meshing, type Part, sizeOf } from '../parts/part.ts';
import { type Candidate, deflectionOf, isFault, judge } from './judge.ts';
import type { Measure } from './measure.ts';

/**
 * Parts that may be in contact are meshed to this, in millimetres, unless a tolerance says otherwise. Where the unit is
 * not known it is a share of the part's size.
 */
const CONTACT = { machine: 0.002, building: 0.1, unitless: 1e-4 };
/** The distance of a fault is worth this accuracy, as a share of itself. */
const ACCURACY = 0.1;
/** Meshes get this many times as fine at a time. A fault may take one step more than a contact. */
const STEP = 4;
/** Rounding makes any finer mesh pointless. It is a share of the part's size. */
const FINEST = 1e-6;
/** A mesh that keeps more than this share of the last one's deflection is no finer. */
const GAIN = 0.75;
/** Meshing is slow, so it stops once a part has this many triangles: the fewer where nothing suggests a fault. */
const BUDGETS = [10_000, 100_000];

type Meshed = Pick<Part, 'shape' | 'meshing'>;

const countTriangles = ({ shape }: Meshed): number =>
  meshesIn(shape).reduce((sum, { indices }) => sum + indices.length / 3, 0);

export class Refiner {
  private readonly wanted = new Map<Meshing, { deflection: number; budget: number }>();
  /** Those that were made here, and whether each came out finer than the one before. */
  private readonly made = new Map<Meshing, boolean>();

  constructor(private readonly unit: Unit | null) {}

  /** Notes the finer meshes that a pair needs and can have, and returns whether there are any. */
  request(candidate: Candidate, measure: Measure | null): boolean {
    const { a, b, limits } = candidate;
    const deflection = deflectionOf(candidate);
    if (!measure || deflection === 0) return false;
    const { status, isProved } = judge(candidate, measure, false);
    if (isProved && (!status || status === 'touching')) return false;

    const size = Math.abs(measure.distance);
    const mayTouch = size <= deflection;
    const limit = measure.distance < 0 ? limits.depth : limits.clearance;
    const room = mayTouch ? limits.depth : Math.min(ACCURACY * size, isProved ? size : Math.abs(size - limit));
    const isContact = mayTouch && limits.isDefault;
    const goalOf = (part: Part): number => {
      const contact = this.contactOf(part);
      const finest = isContact
        ? contact
        : Math.min(contact / STEP, limits.isDefault ? contact : limits.depth / (2 * STEP));
      return Math.max(room / 2.5, finest, FINEST * sizeOf(part.shape));
    };
    const looksSound = isContact && -measure.distance <= this.contactOf(a) + this.contactOf(b);
    for (const budget of looksSound || (isProved && status === 'near') ? BUDGETS.slice(0, 1) : BUDGETS) {
      const open = [a, b].filter((part) => this.canRefine(part, goalOf(part), budget));
      for (const part of open) {
        const known = this.wanted.get(part.meshing as Meshing) ?? { deflection: goalOf(part), budget };
        const both = { deflection: Math.min(known.deflection, goalOf(part)), budget: Math.max(known.budget, budget) };
        this.wanted.set(part.meshing as Meshing, both);
      }
      if (open.length > 0) return true;
    }
    return false;
  }

  /** Gives the parts the meshes that were asked for. */
  async refine(parts: Part[], onProgress: (done: number, total: number) => void): Promise<void> {
    const finer = new Map<Meshing | undefined, Meshed>();
    for (const part of parts) {
      const wanted = part.meshing && this.wanted.get(part.meshing);
      if (wanted && !finer.has(part.meshing)) {
        let meshed: Meshed = part;
        do {
          onProgress(finer.size, this.wanted.size);
          meshed = await this.step(meshed.meshing as Meshing, wanted.deflection);
        } while (this.canRefine(meshed, wanted.deflection, wanted.budget));
        finer.set(part.meshing, meshed);
      }
      Object.assign(part, finer.get(part.meshing));
    }
    this.wanted.clear();
  }

  /** Whether a pair passed by default on meshes that are coarser than a contact asks for. */
  isCoarse(candidate: Candidate): boolean {
    const { a, b, limits } = candidate;
    const usual = Math.max(limits.depth, this.contactOf(a) + this.contactOf(b), STEP * limits.rounding);
    return limits.isDefault && !isFault('touching', limits) && GAIN * deflectionOf(candidate) > usual;
  }

  private async step(meshing: Meshing, goal: number): Promise<Meshed> {
    const next = await meshing.refine(meshing.deflection < 2 * STEP * goal ? goal : meshing.deflection / STEP);
    if (next.meshing) this.made.set(next.meshing, next.meshing.deflection <= GAIN * meshing.deflection);
    return next;
  }

  /** A part that starts beyond the lesser budget still gets one step. */
  private canRefine(part: Meshed, goal: number, budget: number): boolean {
    const { meshing } = part;
    if (!meshing || goal >= GAIN * meshing.deflection || this.made.get(meshing) === false) return false;
    return countTriangles(part) < (this.made.has(meshing) ? budget : Math.max(...BUDGETS));
  }

  private contactOf({ id, shape }: Part): number {
    if (!this.unit) return CONTACT.unitless * sizeOf(shape);
    return convert(isGlobalId(id) ? CONTACT.building : CONTACT.machine, 'mm', this.unit);
  }
}
