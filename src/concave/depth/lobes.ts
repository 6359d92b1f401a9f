import { measure } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import { createBox, placeBox } from '../walk/box.ts';
import { Cell } from './cell.ts';
import type { Search } from './search.ts';

const MOST_CELLS = 2048;
/** Each pair of lobes gets this many even past the budget, so that none is left without a bound. */
const FEW_CELLS = 16;

/**
 * A point inside both bodies is inside a lobe of each, so the cells of each pair of lobes are searched on their own. A
 * body without lobes is taken whole.
 */
export class LobeSearch {
  private readonly region = new Cell();
  private readonly hulls = new ConvexPair();
  private readonly box = createBox();

  constructor(private readonly search: Search) {}

  /** Looks for deeper points, and returns the most that the depth can be. */
  run(): number {
    const { search, region } = this;
    const { best } = search;
    const { first, second } = best;
    let most = Number.NEGATIVE_INFINITY;
    search.work = 0;
    for (let i = 0; i < Math.max(first.body.lobes.length, 1); i++) {
      first.lobe = first.body.lobes.at(i) ?? null;
      for (let j = 0; j < Math.max(second.body.lobes.length, 1); j++) {
        second.lobe = second.body.lobes.at(j) ?? null;
        const budget = Math.max(MOST_CELLS, search.work + FEW_CELLS);
        if (this.findRegion()) most = Math.max(most, search.run(region, budget));
      }
    }
    first.lobe = second.lobe = null;
    return Math.max(most, best.level);
  }

  /** Sets `region` to where the two sides' boxes meet. Returns false if the sides are apart. */
  private findRegion(): boolean {
    const { region, box, hulls } = this;
    const { first, second, tolerance } = this.search.best;
    placeBox((first.lobe ?? first.body).hierarchy.boxes, 0, first.frame, box);
    region.setBox(box);
    placeBox((second.lobe ?? second.body).hierarchy.boxes, 0, second.frame, box);
    if (!region.clipToBox(box, tolerance)) return false;
    if (first.lobe === null || second.lobe === null) return true;
    hulls.a = first.lobe.core;
    hulls.b = second.lobe.core;
    hulls.frame.setRelative(first.frame, second.frame);
    hulls.limit = tolerance;
    if (!measure(hulls)) return false;
    // A move that parts the hulls parts what they hold, so no point there is deeper.
    region.key = hulls.distance - hulls.error;
    return true;
  }
}
