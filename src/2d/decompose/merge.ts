// Fewer pieces at a price: neighbours are replaced by their hull, the pair that strays least first.
import { Heap } from '../../core/heap.ts';
import type { Work } from '../../core/work.ts';
import { hullCore } from '../convex/hull-core.ts';
import type { Partition } from './pieces.ts';
import type { StrayGauge } from './stray.ts';

export interface Part {
  corners: Float64Array;
  stray: number;
  /** The part that this one became, once it is merged. */
  heir: Part | null;
}

interface Merger {
  /** How far the hull of both strays. */
  key: number;
  first: Part;
  second: Part;
  corners: Float64Array;
}

function living(part: Part): Part {
  let last = part;
  while (last.heir !== null) last = last.heir;
  if (last !== part) part.heir = last;
  return last;
}

export function* merge(
  { pieces, neighbours }: Partition,
  gauge: StrayGauge,
  tolerance: number,
  maxParts: number,
  onProgress: (share: number) => void,
): Work<Part[]> {
  const parts = pieces.map((corners): Part => ({ corners, stray: 0, heir: null }));
  if (tolerance === 0 && parts.length <= maxParts) return parts;
  const queue = new Heap<Merger>();
  const propose = (first: Part, second: Part): void => {
    if (first === second) return;
    const corners = hullCore(Float64Array.from([...first.corners, ...second.corners]), 0).corners();
    queue.push({ key: gauge.measure(corners), first, second, corners });
  };
  for (const [first, second] of neighbours) {
    propose(parts[first], parts[second]);
    yield;
  }

  for (let count = parts.length; queue.size > 0 || count > maxParts; yield) {
    // Pieces that only touch at a point are no neighbours, but may still have to be joined.
    if (queue.size === 0)
      propose(living(parts[0]), living(parts.find((part) => living(part) !== living(parts[0])) as Part));
    const { key, first, second, corners } = queue.pop();
    if (key > tolerance && count <= maxParts) break;
    // A hull only strays farther as it grows, so a proposal that is out of date need not be renewed before its turn.
    if (first.heir !== null || second.heir !== null) {
      propose(living(first), living(second));
      continue;
    }
    first.heir = second.heir = { corners, stray: key, heir: null };
    onProgress(1 - --count / parts.length);
  }
  return [...new Set(parts.map(living))];
}
