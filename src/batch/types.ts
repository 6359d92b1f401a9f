import type { Shape } from '../geometry/shape.ts';

/** Where a batch's queries run: in scalar code on one thread or on many, on SIMD lanes, or on the GPU in float32. */
export type Backend = 'cpu' | 'threads' | 'simd' | 'webgpu';

/** A `GPUDevice`, named by a few of its members so that these types need no WebGPU declarations. */
export interface DeviceLike {
  readonly queue: object;
  readonly limits: object;
  readonly lost: Promise<unknown>;
}

/** Options of `createBatch`. */
export interface BatchOptions {
  /** Queries name these by index. */
  shapes: readonly Shape[];
  /** A named back end that is missing throws. `'auto'`, the default, takes `'simd'` wherever it can. */
  backend?: Backend | 'auto';
  /** How many threads share the work, the calling one included. By default one a core. */
  threads?: number;
  /** Used in place of a device of the batch's own, and by `'auto'` too. Closing the batch leaves it open. */
  device?: DeviceLike;
}

/** What every call takes. Its arrays are not copied, so leave them unchanged until it settles. */
export interface BatchRequest {
  /** Rejects the call with the code `ABORTED`. The batch stays usable. */
  signal?: AbortSignal;
  /** Called with the share that is done, which rises to 1. */
  onProgress?: (fraction: number) => void;
}

/** Many questions about two shapes each. */
export interface PairsRequest extends BatchRequest {
  /** Two indices into `shapes` for each query. */
  pairs: ArrayLike<number>;
  /** 14 numbers for each query: A's pose and then B's, each `x y z qx qy qz qw`. */
  poses: ArrayLike<number>;
}

/** The argument of `batch.intersects`. */
export interface IntersectsRequest extends PairsRequest {
  method?: 'gjk' | 'mpr' | 'sat';
  /** Shapes no farther apart than this count as touching. */
  margin?: number;
}

/** The argument of `batch.distance`. */
export interface DistanceRequest extends PairsRequest {
  /** Beyond this a query stops early: its `distance` is `Infinity` and its vectors are zero. */
  maxDistance?: number;
  /** The error allowed, as a length. By default that of the single query. */
  tolerance?: number;
}

/** The argument of `batch.penetration`. */
export interface PenetrationRequest extends PairsRequest {
  method?: 'epa' | 'mpr' | 'sat';
}

/** The argument of `batch.support`. */
export interface SupportRequest extends BatchRequest {
  /** One index into the batch's shapes for each query. */
  shapes: ArrayLike<number>;
  /** 7 numbers for each query. */
  poses: ArrayLike<number>;
  /** 3 numbers for each query, in world space. */
  directions: ArrayLike<number>;
}

/** The argument of `batch.collide`. */
export interface CollideRequest extends BatchRequest {
  /** One index into `shapes` for each body. */
  bodies: ArrayLike<number>;
  /** 7 numbers for each body of the first environment, then of the second, and so on. */
  poses: ArrayLike<number>;
  /** Pairs of bodies that are never tested, in either order: `[[a, b], ...]`, or flat. */
  exclude?: ArrayLike<ArrayLike<number>> | ArrayLike<number>;
  method?: 'epa' | 'mpr' | 'sat';
}

/** What every result holds beside its arrays. */
export interface BatchResult {
  backend: Backend;
  /** How many queries the SIMD lanes or the GPU handed back to the scalar solver. */
  redone: number;
}

/** The answer of `batch.intersects`. */
export interface BatchHits extends BatchResult {
  /** 1 where the pair touches or overlaps, else 0. */
  hits: Uint8Array;
}

/** One error, and three numbers of each vector, for every answer. */
export interface BatchWitnesses extends BatchResult {
  error: Float64Array;
  normal: Float64Array;
  pointA: Float64Array;
  pointB: Float64Array;
}

/** The answer of `batch.distance`. */
export interface BatchSeparations extends BatchWitnesses {
  distance: Float64Array;
}

/** The answer of `batch.penetration`. */
export interface BatchPenetrations extends BatchWitnesses {
  /** -1 where the pair is apart; the error and the vectors are then zero. */
  depth: Float64Array;
}

/** The answer of `batch.support`. */
export interface BatchSupports extends BatchResult {
  points: Float64Array;
  /** For a hull, the point's index among those given to it; -1 for other shapes. */
  vertices: Int32Array;
}

/** The answer of `batch.collide`: one entry for each pair that touches, sorted by `environment`, `a` and `b`. */
export interface BatchCollisions extends BatchWitnesses {
  environment: Uint32Array;
  /** Indices into `bodies`; `a` is the lower. */
  a: Uint32Array;
  b: Uint32Array;
  depth: Float64Array;
}

/** Shapes made ready for many queries. Calls run one after another, in the order in which they were made. */
export interface Batch {
  /** The name of the GPU's adapter, once the batch has one. */
  readonly adapter: string | null;
  /** Whether each pair touches. */
  intersects(request: IntersectsRequest): Promise<BatchHits>;
  /** The signed distance of each pair, with its normal and points. */
  distance(request: DistanceRequest): Promise<BatchSeparations>;
  /** How deep each pair overlaps. */
  penetration(request: PenetrationRequest): Promise<BatchPenetrations>;
  /** The farthest point of each placed convex shape along a direction. */
  support(request: SupportRequest): Promise<BatchSupports>;
  /** Every touching pair among the same bodies, in each of many environments. */
  collide(request: CollideRequest): Promise<BatchCollisions>;
  /** Lets the calls already made finish, then ends the workers and frees the GPU's memory. */
  close(): Promise<void>;
}
