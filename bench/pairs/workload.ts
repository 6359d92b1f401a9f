// What every library is asked, as plain data, and the one way in which it is timed. Runs in browsers too.

/** In Osculate's JSON form: axial shapes are centred and lie along Y. */
export type ShapeData =
  | { type: 'sphere'; radius: number }
  | { type: 'box'; halfExtents: number[] }
  | { type: 'capsule' | 'cylinder' | 'cone'; halfHeight: number; radius: number }
  | { type: 'ellipsoid'; radii: number[] }
  | { type: 'convexHull'; points: number[][] };

export interface Placed<S = ShapeData> {
  shape: S;
  position: number[];
  rotation: number[];
}

export interface Pair<S = ShapeData> {
  a: Placed<S>;
  b: Placed<S>;
}

/** A pair with its true signed distance. */
export interface KnownPair extends Pair {
  distance: number;
}

export const QUERIES = ['boolean', 'distance', 'depth'] as const;
export type Query = (typeof QUERIES)[number];

export interface Workload {
  query: Query;
  pairs: KnownPair[];
  /** More than the widest gap, for the libraries that must be told how far to look. */
  reach: number;
}

/** Asks about every pair once. An answer is 1 or 0 for a boolean, and otherwise the signed distance. */
export type Pass = (answers: Float64Array) => void;

/** Builds shapes and poses, untimed. Returns null when the library cannot be given one of the shapes. */
export type Library = (workload: Workload) => Pass | null;

export interface Timing {
  /** A query. */
  nanoseconds: number;
  answers: ArrayLike<number>;
}

/** Repeats a pass for the given time, and at least once. */
export type Trial = (milliseconds: number) => Promise<Timing>;

/** A library behind the clock. Native code brings its own. */
export type Entrant = (workload: Workload) => Promise<Trial | null>;

export function timed(library: Library): Entrant {
  return async (workload) => {
    const pass = library(workload);
    if (!pass) return null;
    const answers = new Float64Array(workload.pairs.length);
    return async (milliseconds) => {
      const start = performance.now();
      let [passes, elapsed] = [0, 0];
      do {
        pass(answers);
        passes++;
        elapsed = performance.now() - start;
      } while (elapsed < milliseconds);
      return { nanoseconds: (1e6 * elapsed) / (passes * answers.length), answers };
    };
  };
}

/** Returns a function that swaps the shapes of pairs for a library's own, building each only once. */
export function converter<S>(build: (data: ShapeData) => S | null): (pairs: Pair[]) => Pair<S>[] | null {
  const built = new Map<ShapeData, S | null>();
  const convert = ({ shape: data, position, rotation }: Placed): Placed<S | null> => {
    if (!built.has(data)) built.set(data, build(data));
    return { shape: built.get(data) ?? null, position, rotation };
  };
  return (pairs) => {
    const converted = pairs.map(({ a, b }) => ({ a: convert(a), b: convert(b) }));
    return converted.every((pair): pair is Pair<S> => pair.a.shape !== null && pair.b.shape !== null)
      ? converted
      : null;
  };
}

/** A boolean cannot be wrong within `slack` of touching. */
export function countWrong({ query, pairs }: Workload, answers: ArrayLike<number>, slack: number): number {
  const isRight = ({ distance }: KnownPair, answer: number): boolean =>
    query === 'boolean'
      ? Math.abs(distance) <= slack || answer === Number(distance < 0)
      : Math.abs(answer - distance) <= slack;
  return pairs.filter((pair, i) => !isRight(pair, answers[i])).length;
}
