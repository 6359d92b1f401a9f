// EPA in the plane: a polygon inside the CSO grows at its nearest edge until that edge lies on the CSO's boundary.
import { Heap } from '../../../core/heap.ts';
import { Vector } from '../../math/vector.ts';
import { type Cso, Vertex } from './cso.ts';
import type { Gjk } from './gjk.ts';
import { MOST_EXPANSIONS } from './tolerances.ts';

class Edge {
  from = null as unknown as Vertex;
  to = null as unknown as Vertex;
  normalX = Number.NaN;
  normalY = Number.NaN;
  /** The origin's distance to the segment, not its line: of several edges on one line, the right one comes first. */
  key = Number.NaN;
}

export class Epa {
  private readonly vertices: Vertex[] = [];
  private readonly edges: Edge[] = [];
  private edgeCount = 0;
  private readonly queue = new Heap<Edge>();
  private readonly bestDirection = new Vector();

  /** Continues from a simplex that holds or touches the origin. */
  run(cso: Cso, gjk: Gjk): void {
    const { simplex, count } = gjk;
    if (count === 1) {
      // The origin is a support point, so it is on the boundary, and the direction that found it is a normal.
      cso.upper = 0;
      cso.witnessOn(simplex[0], simplex[0]);
      return;
    }
    this.edgeCount = this.queue.size = 0;
    for (let i = 0; i < count; i++) this.link(this.freshEdge(), simplex[i], simplex[i + 1 < count ? i + 1 : 0]);
    let bestGap = Number.NEGATIVE_INFINITY;
    for (let expansions = 0; expansions < MOST_EXPANSIONS; expansions++) {
      const nearest = this.queue.pop();
      if (expansions === this.vertices.length) this.vertices.push(new Vertex());
      const found = this.vertices[expansions];
      const { from, to } = nearest;
      cso.upper = -nearest.key;
      cso.direction.set(nearest.normalX, nearest.normalY);
      cso.probe(found);
      cso.observer?.('epa', found, this.figure());
      if (cso.upper - cso.gap <= cso.tolerance) {
        cso.witnessOn(from, to);
        return;
      }
      if (cso.gap > bestGap) {
        bestGap = cso.gap;
        this.bestDirection.copy(cso.direction);
      }
      this.link(nearest, from, found);
      this.link(this.freshEdge(), found, to);
    }
    // Out of work. The best direction probed parts the shapes, and the bounds still say how good it is.
    cso.direction.copy(this.bestDirection);
    cso.probe(simplex[0]);
    cso.witnessOn(simplex[0], simplex[0]);
  }

  private freshEdge(): Edge {
    if (this.edgeCount === this.edges.length) this.edges.push(new Edge());
    return this.edges[this.edgeCount++];
  }

  private link(edge: Edge, from: Vertex, to: Vertex): void {
    const x = to.x - from.x;
    const y = to.y - from.y;
    const inverse = 1 / Math.sqrt(x * x + y * y);
    edge.from = from;
    edge.to = to;
    edge.normalX = y * inverse;
    edge.normalY = -x * inverse;
    if (from.x * x + from.y * y > 0) edge.key = Math.sqrt(from.x * from.x + from.y * from.y);
    else if (to.x * x + to.y * y < 0) edge.key = Math.sqrt(to.x * to.x + to.y * to.y);
    else edge.key = Math.max(0, (from.x * y - from.y * x) * inverse);
    // An edge of no length has no normal, and its neighbours cover its one point.
    if (inverse < Number.POSITIVE_INFINITY) this.queue.push(edge);
  }

  /** The polygon's vertices in order. */
  private figure(): Vertex[] {
    const next = new Map(this.edges.slice(0, this.edgeCount).map(({ from, to }) => [from, to]));
    let vertex = this.edges[0].to;
    return Array.from(next, () => {
      vertex = next.get(vertex) as Vertex;
      return vertex;
    });
  }
}
