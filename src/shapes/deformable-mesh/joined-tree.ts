// A tree of triangles that is made from how they join, and not from where they are. Neighbours stay near each other
// however a surface bends, so it lasts; and with the same vertices it is the same tree, whatever came between.
import { type BoxTree, NodeField } from '../../bvh/tree.ts';
import { SMALL } from './refit.ts';

class Joiner {
  readonly nodes: Uint32Array;
  readonly order: Uint32Array;
  private used = 0;
  private readonly queue: Uint32Array;
  /** Set for the triangles of the run in hand that a flood has yet to reach. */
  private readonly dry: Uint8Array;

  constructor(private readonly twins: Int32Array) {
    const count = twins.length / 3;
    this.nodes = new Uint32Array((2 * count - 1) * NodeField.Count);
    this.order = new Uint32Array(count).map((_, i) => i);
    this.queue = new Uint32Array(count);
    this.dry = new Uint8Array(count);
  }

  /** Halves a run by the count of steps from one of its far ends. */
  addNode(start: number, end: number): void {
    const { nodes } = this;
    const link = this.used++ * NodeField.Count;
    nodes[link + NodeField.Start] = start;
    nodes[link + NodeField.End] = end;
    if (end - start === 1) return;
    if (end - start > 2) this.flood(start, end, this.flood(start, end, this.order[start]));
    // Full small nodes leave the fewest to refit.
    const unit = end - start > SMALL ? SMALL : 1;
    const middle = start + unit * (Math.ceil((end - start) / unit) >> 1);
    this.addNode(start, middle);
    nodes[link + NodeField.Second] = this.used;
    this.addNode(middle, end);
  }

  /** Orders a run breadth first from `seed`, then its other islands likewise. Returns the farthest from the seed. */
  private flood(start: number, end: number, seed: number): number {
    const { order, queue, dry } = this;
    for (let i = start; i < end; i++) dry[order[i]] = 1;
    let reached = this.spread(seed, start);
    const farthest = queue[reached - 1];
    for (let i = start; reached < end; i++) if (dry[order[i]]) reached = this.spread(order[i], reached);
    for (let i = start; i < end; i++) order[i] = queue[i];
    return farthest;
  }

  /** Queues an island from `head` on, and returns where it ends. */
  private spread(seed: number, head: number): number {
    const { twins, queue, dry } = this;
    let tail = head;
    queue[tail++] = seed;
    dry[seed] = 0;
    for (let at = head; at < tail; at++) {
      for (let side = 3 * queue[at], last = side + 2; side <= last; side++) {
        const next = (twins[side] / 3) | 0;
        if (twins[side] < 0 || !dry[next]) continue;
        dry[next] = 0;
        queue[tail++] = next;
      }
    }
    return tail;
  }
}

/** Its bounds are left for a refit. */
export function buildJoinedTree(twins: Int32Array): BoxTree {
  const joiner = new Joiner(twins);
  const { nodes, order } = joiner;
  joiner.addNode(0, order.length);
  return { dimensions: 3, nodes, order, bounds: new Float64Array((6 * nodes.length) / NodeField.Count) };
}
