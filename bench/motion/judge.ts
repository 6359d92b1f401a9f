import { type Collider, capsule, distance, raycast, timeOfImpact, type Vec3 } from '../../dist/index.js';
import { CHARACTER, MANNER, type Walk } from './dungeon.ts';

/** Counts of frames. */
export interface Faults {
  /** The capsule's middle got to the other side of a surface that it had no way round. */
  tunnels: number;
  /** It ended more than its skin deep in the level. */
  sinks: number;
  /** It made under a tenth of the wanted progress, though a cast along that way was clear. */
  stalls: number;
}

const shape = capsule(CHARACTER);

export function judge(level: Collider, walk: Walk): Faults {
  const faults = { tunnels: 0, sinks: 0, stalls: 0 };
  for (const [from, [x, , z], to] of walk) {
    if (isWalledOff(level, from, to)) faults.tunnels++;
    if (distance(level, { shape, position: to }, { maxDistance: 0 }).distance < -MANNER.skin) faults.sinks++;
    const progress = ((to[0] - from[0]) * x + (to[2] - from[2]) * z) / (x * x + z * z);
    const ahead = { shape, position: from, to: { position: [from[0] + x, from[1], from[2] + z] } };
    if (progress < 0.1 && !timeOfImpact(ahead, level, { ignoreSeparating: true })) faults.stalls++;
  }
  return faults;
}

function isBlocked(level: Collider, origin: Vec3, to: Vec3): boolean {
  const direction = to.map((x, axis) => x - origin[axis]);
  const maxDistance = Math.hypot(...direction);
  return maxDistance > 0 && raycast(level, { origin, direction, maxDistance }) !== null;
}

/** A slide bends, so a blocked straight line counts only if no point near its middle sees both ends. */
function isWalledOff(level: Collider, from: Vec3, to: Vec3): boolean {
  if (!isBlocked(level, from, to)) return false;
  const reach = Math.hypot(...to.map((x, axis) => x - from[axis])) / 4;
  for (let i = 0; i < 125; i++) {
    const via = from.map((x, axis) => (x + to[axis]) / 2 + reach * ((Math.floor(i / 5 ** axis) % 5) - 2)) as Vec3;
    if (!isBlocked(level, from, via) && !isBlocked(level, via, to)) return false;
  }
  return true;
}
