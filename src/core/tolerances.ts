// The tolerances that more than one algorithm shares. Each is a fraction of some length, so no unit is assumed.
// Those of the convex solvers are in convex/solvers/tolerances.ts.

/** Of a coordinate: what a few dozen floating-point operations may lose of it. */
export const ROUND_OFF = 32 * Number.EPSILON;

/** Of a pair's size: the default accuracy of a gap. It is a tenth of what is promised for polytopes. */
export const GAP_TOLERANCE = 1e-10;
