// Every tolerance and work limit of the convex solvers. Lengths are fractions of a size, so no unit is assumed.

/** Of the largest coordinate in play: how far rounding may move one point of the Minkowski difference. */
export const SUPPORT_ROUND_OFF = 2e-15;

/** Of the pair's size. Polytopes end exactly, so this only has to sit between rounding and the promised 1e-9. */
export const FLAT_TOLERANCE = 1e-11;

/** Of the smaller curved shape's size: the promised 1e-6, less some room for what is added to it. */
export const CURVED_TOLERANCE = 8e-7;

/** Of the pair's size: a gap at which GJK's directions are well conditioned, and its points still near the contact. */
export const LIFT = 1e-3;

/** Of the pair's scale: taken off an inner ball, to cover the rounding in its radius and in a direction aimed at it. */
export const INNER_MARGIN = 1e-7;

/** Of the pair's scale. A shorter offset is too much rounding to give a closed form its normal, so GJK takes over. */
export const SHORTEST_OFFSET = 1e-4;

/** GJK needs about 5 steps on polytopes and 15 on curved shapes; needles and foils need several times more. */
export const MOST_GJK_STEPS = 256;

/** Turning by under 1e-8 rad shortens the distance by less than rounding, so a few steps may seem to gain nothing. */
export const MOST_IDLE_GJK_STEPS = 8;

/** Reached only when a whole ring or sphere of directions is almost equally deep. */
export const MOST_CURVED_EPA_STEPS = 1024;

/** Of the pair's size: an error that is worth more rounds of that many steps, and how many rounds there may be. */
export const WIDE_ERROR = 8e-5;
export const MOST_CURVED_EPA_ROUNDS = 8;

/** Polytopes get more, since they are promised more and always end. Concentric hulls of balls need the most. */
export const MOST_FLAT_EPA_STEPS = 32768;

/** When rounding folds EPA's polytope, a start from another simplex meets other slivers. */
export const MOST_EPA_STARTS = 3;

/** MPR halves its portal about every other step, so after this many it is as small as rounding allows. */
export const MOST_MPR_STEPS = 96;
