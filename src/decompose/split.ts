import type { Work } from '../core/work.ts';
import { chooseCut } from './cuts/choose.ts';
import { judgeHull, type Part } from './part.ts';
import { hullOfPiece, type Piece, splitPiece, wholePiece } from './piece.ts';
import type { Solid } from './solid/solid.ts';

/**
 * Cuts the piece that strays most, again and again, until all are within `tolerance` or there are `mostPieces`.
 * `onShare` hears roughly how much of that is done.
 */
export function* splitSolid(
  solid: Solid,
  tolerance: number,
  mostPieces: number,
  onShare: (share: number) => void,
): Work<Part[]> {
  const settled: Part[] = [];
  const straying: (Part & { piece: Piece; share: number })[] = [];
  let settledShare = 0;
  function* add(piece: Piece, share: number): Work<void> {
    const hull = hullOfPiece(solid, piece);
    yield;
    const part = hull && (yield* judgeHull(solid, hull, tolerance));
    if (part && part.stray.upper > tolerance) {
      straying.push({ ...part, piece, share });
      return;
    }
    if (part) settled.push(part);
    settledShare += share;
  }

  yield* add(wholePiece(solid), 1);
  for (let count = 1; straying.length > 0 && count < mostPieces; count++) {
    const [{ piece, share, hull, stray }] = straying.sort((a, b) => b.stray.lower - a.stray.lower).splice(0, 1);
    const cut = yield* chooseCut(solid, piece.polygons, { hull, stray }, tolerance);
    for (const half of splitPiece(piece, cut)) yield* add(half, share / 2);
    onShare(Math.max(settledShare, count / mostPieces));
  }
  return [...settled, ...straying.map(({ hull, stray }) => ({ hull, stray }))];
}
