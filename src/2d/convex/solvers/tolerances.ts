// Every tolerance of the planar solvers. Each is a share of some length of the pair, never a length itself.

/** Of the largest coordinate in play: how far rounding may move a point of the CSO. */
export const SUPPORT_ROUND_OFF = 1e-15;

/** Of the pair's size: an advance so small ends the search on polygons, where it can only be rounding. */
export const POLYGON_TOLERANCE = 1e-12;

/** Of a curve's size: the default gap between the bounds. Half of what is promised. */
export const CURVE_TOLERANCE = 5e-7;

/** Of the pair's size: a cast has arrived when the gap is this small. */
export const CAST_TOLERANCE = 1e-9;

/** Normals whose cross product is this small are one normal: a curve's normal is found no better. */
export const PARALLEL = 2e-3;

/** GJK and MPR halve an arc with each probe, so they stop long before this unless rounding makes them cycle. */
export const MOST_PROBES = 128;

/** EPA on concentric circles, given as support functions, needs 4,096 edges to reach the default tolerance. */
export const MOST_EXPANSIONS = 8192;

/** In radians: the most that rounding may turn a normal which no probe has checked. */
export const NORMAL_TOLERANCE = 1e-10;
