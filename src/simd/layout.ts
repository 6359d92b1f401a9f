// What the host and the kernels agree on. Both compilers read this file, so it holds only constants.

/** The kernels' own working memory lies below this address, and the host's heap above it. */
export const HEAP_START = 16 << 20;

/** How many queries the kernels hold at once. */
export const MOST_QUERIES = 8192;

/** The most bodies in an environment that the kernels cull. They test all pairs, which beyond this gains nothing. */
export const MOST_BODIES = 4096;

/** Which support function a shape or a term has. In a query the higher kind is made shape A. */
export const enum LaneKind {
  /** A point too, whose half length is zero. */
  Segment,
  Box,
  Cylinder,
  Cone,
  Ellipsoid,
  Hull,
  /** A sum of terms, each one of the kinds above under a linear map. */
  Sum,
  /** Left to the scalar solver. */
  None,
}

export const enum Goal {
  /** Yes or no, by a closed form where there is one and otherwise by GJK. */
  Contact,
  ContactByGjk,
  ContactByMpr,
  /** The signed distance, with its normal and points. */
  Distance,
  /** The same, but written as a depth. Where the cores overlap, only a closed form can give either. */
  Depth,
  DepthByMpr,
}

export const enum Verdict {
  /** Proved farther apart than the limit. */
  Apart,
  /** Proved within it, and measured if the goal asks for that. */
  Within,
  /** For the scalar solver. */
  Unproved,
}

/** Queries are solved about this many at a time, so that their poses and answers stay in the second-level cache. */
export const USUAL_QUERIES = 1024;

/**
 * The byte offsets in a shape's record. Its numbers are float64 in rows of four, each of which the lanes read at once.
 * The same rows follow in float32. A term's record has its kind and its table in the same places.
 */
export const enum ShapeField {
  Kind = 0,
  /** A hull's first cell, or a sum's first term. */
  Table = 4,
  /** 1 if `support` names a vertex of this shape. */
  NamesVertices = 8,
  /**
   * Three factors that stretch the primitive of unit size, or half of a segment. Then the cells along one side of a
   * hull's support field, or the number of a sum's terms.
   */
  Extent = 32,
  /** The point of the model that is the primitive's origin, and the radius by which the core is grown. */
  Center = 64,
  /**
   * The radii of balls about the centre that lie inside, and around, the sharp core. Then what the single queries allow
   * for the shape's size, and for its curvature: infinite where it has none.
   */
  Measures = 96,
  /** The middle of the box around the sharp core, in model space, and the radius again. */
  BoxCenter = 128,
  BoxExtent = 160,
  /** A row's float32 copy lies here, plus half of the row's offset. */
  Narrow = 192,
  Bytes = 288,
}

export const enum TermField {
  Side = 8,
  /** The three columns of the linear map, a row each. */
  Map = 16,
  Bytes = 112,
}

/**
 * A cell of a support field is one cache line: the x, the y and the z of four candidates in float32, and the addresses
 * of their records. Where four are too few, the first address is 0, and the next two bound a run of further cells.
 */
export const enum CellField {
  X = 0,
  Y = 16,
  Z = 32,
  Vertices = 48,
  RunStart = 52,
  RunEnd = 56,
  Bytes = 64,
}

/** A vertex's record is its x, y and z in float64, and its index among the points that the hull was made from. */
export const enum VertexField {
  Source = 24,
  Bytes = 32,
}
