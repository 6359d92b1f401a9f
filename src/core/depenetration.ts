// A short translation that parts two shapes, in any dimension, after PolyDepth (Je, Tang, Lee, Lee and Kim 2012).
//
// From a free translation, the contacts there give a local model of the free space as half-spaces. The shortest
// translation in that model is the next to try (in-projection). If it collides, a search back toward the free one finds
// the contact in the way (out-projection), which joins the model. That ends at a local minimum, so shorter translations
// are then sampled in all directions, and any that is free starts the descent again.

type Translation = readonly number[];

/** The signed distance of two shapes, and the unit normal from the first to the second. */
export interface Contact {
  readonly distance: number;
  readonly normal: Translation;
  /** Whether it is proved that they at most touch. */
  readonly isParted: boolean;
}

/** Two shapes, as a function of the second's translation. */
export interface TranslatedPair {
  intersects(translation: Translation): boolean;
  measure(translation: Translation): Contact;
  /** No shorter translation parts them. */
  readonly least: number;
  /** If any translation parts them, one of this length does. */
  readonly most: number;
  /** A gap that is sure to count as one, and is otherwise too small to matter. */
  readonly clearance: number;
  /** The search may end at a length that is this near to `least`. */
  readonly tolerance: number;
  /** Directions that are worth trying beside those of a lattice, such as the second shape's axes. */
  readonly axes: readonly Translation[];
}

/** The translations `t` with `normal · t >= offset`. */
interface HalfSpace {
  readonly normal: Translation;
  readonly offset: number;
}

/** The clearances that the descent keeps in turn, as parts of the length. A contact shows once it is the nearest. */
const SKINS = [1 / 24, 1 / 400];
/** A step that gains a smaller part of the length ends the descent. */
const LEAST_GAIN = 0.003;
/** As parts of the best length: where to sample. The shorter ones find pockets, such as a hole that a peg nearly fits. */
const SAMPLED_LENGTHS = [0.3, 0.5, 0.7, 0.85, 0.97];
const MOST_PUSHES = 8;
const MOST_STEPS = 12;
const MOST_CONTACTS = 6;
const MOST_BISECTIONS = 12;
const MOST_RESTARTS = 6;

const dot = (u: Translation, v: Translation): number => u.reduce((sum, x, i) => sum + x * v[i], 0);
const lengthOf = (v: Translation): number => Math.sqrt(dot(v, v));
const scale = (v: Translation, factor: number): Translation => v.map((x) => x * factor);
const addScaled = (u: Translation, v: Translation, factor: number): Translation => u.map((x, i) => x + v[i] * factor);

/** `overlap` is the pair's contact where it stands. Returns null if no translation parts it. */
export function findDepenetration(pair: TranslatedPair, overlap: Contact): Translation | null {
  return new Depenetration(pair).run(overlap);
}

class Depenetration {
  private best: Translation | null = null;
  private length = Number.POSITIVE_INFINITY;

  constructor(private readonly pair: TranslatedPair) {}

  run(overlap: Contact): Translation | null {
    const { least, most, clearance, axes } = this.pair;
    const { normal } = overlap;
    this.push(overlap);
    if (this.isDone) return this.best;
    const directions = [normal, ...axes, ...latticeDirections(normal.length)];
    for (const some of [[normal], directions]) {
      const first = Math.max(1.1 * least, 1e3 * clearance);
      for (let length = first; length < Math.min(2 * most, this.length); length *= 2) this.sample(some, length);
      if (this.best) break;
    }
    for (let restarts = 0; this.best && restarts <= MOST_RESTARTS; restarts++) {
      this.descend(this.best);
      const { length, isDone } = this;
      if (isDone || !SAMPLED_LENGTHS.some((share) => share * length > least && this.sample(directions, share * length)))
        break;
    }
    return this.best;
  }

  private get isDone(): boolean {
    const { least, tolerance } = this.pair;
    return this.length - least <= Math.max(tolerance, LEAST_GAIN * least);
  }

  private isFree(translation: Translation): boolean {
    if (this.pair.intersects(translation)) return false;
    this.keep(translation);
    return true;
  }

  private keep(translation: Translation): void {
    if (lengthOf(translation) >= this.length) return;
    this.best = translation;
    this.length = lengthOf(translation);
  }

  private sample(directions: Translation[], length: number): boolean {
    return directions.some((direction) => this.isFree(scale(direction, length)));
  }

  /** Moves out of the deepest overlap, again and again. This alone finds a fit with no room to spare. */
  private push(overlap: Contact): void {
    const { pair } = this;
    const model: HalfSpace[] = [];
    let at = scale(overlap.normal, 0);
    for (let contact = overlap; !contact.isParted; contact = pair.measure(at)) {
      model.push(halfSpaceOf(contact, at));
      const loose = shortestIn(model, pair.clearance);
      if (loose && this.isFree(loose)) return;
      const tight = shortestIn(model, -pair.clearance / 8);
      if (!tight || model.length === MOST_PUSHES) return;
      at = tight;
    }
    this.keep(at);
  }

  private descend(start: Translation): void {
    let free = start;
    let model: HalfSpace[] = [];
    for (const share of SKINS) {
      const skin = share * lengthOf(free);
      for (let step = 0, before = Number.POSITIVE_INFINITY; step < MOST_STEPS && !this.isDone; step++) {
        model = [halfSpaceOf(this.pair.measure(free), free)];
        free = this.project(free, model, skin);
        if (lengthOf(free) > (1 - LEAST_GAIN) * before) break;
        before = lengthOf(free);
      }
    }
    const touching = shortestIn(model, this.pair.clearance);
    if (touching && !this.isFree(touching)) this.bisect(free, touching, (LEAST_GAIN / 16) * this.length);
  }

  /** Adds contacts to a model until its shortest translation is free. Failing that, returns the shortest free one met. */
  private project(free: Translation, model: HalfSpace[], skin: number): Translation {
    let reached = free;
    while (model.length <= MOST_CONTACTS) {
      const target = shortestIn(model, skin);
      if (!target || lengthOf(target) > lengthOf(free) + 2 * skin) break;
      if (this.isFree(target)) return target;
      const blocked = this.bisect(free, target, skin / 2);
      model.push(halfSpaceOf(this.pair.measure(blocked), blocked));
      if (lengthOf(blocked) < lengthOf(reached)) reached = blocked;
    }
    return reached;
  }

  /** A free translation on the way from a free one to one that is not, within `resolution` of a contact. */
  private bisect(free: Translation, blocked: Translation, resolution: number): Translation {
    const way = addScaled(blocked, free, -1);
    let share = 0;
    for (let i = 0, step = 0.5; i < MOST_BISECTIONS && 2 * step * lengthOf(way) > resolution; i++, step /= 2) {
      if (this.isFree(addScaled(free, way, share + step))) share += step;
    }
    return addScaled(free, way, share);
  }
}

function halfSpaceOf({ distance, normal }: Contact, at: Translation): HalfSpace {
  return { normal, offset: dot(normal, at) - distance };
}

/**
 * The shortest translation that is `skin` inside all of some half-spaces, or null, by Seidel's incremental method (1991).
 * In the recursion it is confined to the flat through `origin` that is at right angles to the `fixed` unit vectors.
 */
function shortestIn(
  model: HalfSpace[],
  skin: number,
  origin = model[0] && scale(model[0].normal, 0),
  fixed: Translation[] = [],
): Translation | null {
  let shortest: Translation | null = origin;
  for (const [i, { normal, offset }] of model.entries()) {
    if (!shortest || dot(normal, shortest) >= offset + skin - Math.abs(skin) / 16) continue;
    const across = fixed.reduce((rest, unit) => addScaled(rest, unit, -dot(rest, unit)), normal);
    const length = lengthOf(across);
    if (length < Math.sqrt(Number.EPSILON)) return null;
    const foot = addScaled(origin, across, (offset + skin - dot(normal, origin)) / (length * length));
    shortest = shortestIn(model.slice(0, i), skin, foot, [...fixed, scale(across, 1 / length)]);
  }
  return shortest ?? null;
}

/** Unit vectors toward the points on the surface of a cube of the integer lattice: 98 in space, and 48 in the plane. */
function latticeDirections(dimensions: number): Translation[] {
  const reach = dimensions === 2 ? 6 : 2;
  const steps = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
  let points: Translation[] = [[]];
  for (let axis = 0; axis < dimensions; axis++) points = points.flatMap((point) => steps.map((x) => [...point, x]));
  return points
    .filter((point) => point.some((x) => Math.abs(x) === reach))
    .map((point) => scale(point, 1 / lengthOf(point)));
}
