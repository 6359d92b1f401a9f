// Plans for the sample arm with RRT-Connect (Kuffner and LaValle 2000). Every edge is proved clear, not sampled.
// Run: npx tsx examples/rrt-connect.ts
import { pathToFileURL } from 'node:url';
import { box, World } from 'osculate';
import { loadRobot, type Robot } from 'osculate/robot';

interface Node {
  pose: number[];
  parent?: Node;
}

/** The longest edge, in radians. */
const RANGE = 1;

function squaredDistance(a: number[], b: number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

function nearest(tree: Node[], target: number[]): Node {
  let best = tree[0];
  let least = Number.POSITIVE_INFINITY;
  for (const node of tree) {
    const squared = squaredDistance(node.pose, target);
    if (squared >= least) continue;
    best = node;
    least = squared;
  }
  return best;
}

/** Grows a tree by one edge from `parent` toward `target`. Returns nothing if that edge is blocked. */
function extend(robot: Robot, tree: Node[], parent: Node, target: number[]): Node | undefined {
  const share = RANGE / Math.sqrt(squaredDistance(parent.pose, target));
  const pose = share >= 1 ? target : parent.pose.map((from, i) => from + share * (target[i] - from));
  if (robot.collides(pose) || robot.moveCollides(parent.pose, pose)) return undefined;
  tree.push({ pose, parent });
  return tree.at(-1);
}

const pathTo = (node: Node | undefined): number[][] => (node ? [...pathTo(node.parent), node.pose] : []);

/** The waypoints from `start` to `goal`, or null if none are found in so many tries. */
export function plan(
  robot: Robot,
  start: number[],
  goal: number[],
  random = Math.random,
  tries = 20_000,
): number[][] | null {
  if (!robot.moveCollides(start, goal)) return [start, goal];
  const ranges = robot.limits.map(([lower, upper]) =>
    Number.isFinite(upper - lower) ? [lower, upper] : [-Math.PI, Math.PI],
  );
  const trees: Node[][] = [[{ pose: start }], [{ pose: goal }]];
  for (let attempt = 0; attempt < tries; attempt++) {
    // The smaller tree is the one that is hemmed in, so it gets the sample.
    const [grown, other] = trees[0].length <= trees[1].length ? trees : trees.toReversed();
    const sample = ranges.map(([lower, upper]) => lower + random() * (upper - lower));
    const tip = extend(robot, grown, nearest(grown, sample), sample);
    if (!tip) continue;
    let reached: Node | undefined = nearest(other, tip.pose);
    while (reached && reached.pose !== tip.pose) reached = extend(robot, other, reached, tip.pose);
    if (!reached) continue;
    const path = [...pathTo(tip), ...pathTo(reached.parent).reverse()];
    return grown === trees[0] ? path : path.reverse();
  }
  return null;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const obstacles = new World();
  obstacles.add({ name: 'table', shape: box({ halfExtents: [0.8, 0.8, 0.02] }), position: [0, 0, -0.02] });
  obstacles.add({ name: 'screen', shape: box({ halfExtents: [0.3, 0.001, 0.25] }), position: [0.5, 0, 0.25] });
  const [urdf, srdf] = ['urdf', 'srdf'].map((kind) => new URL(`../samples/arm/urdf/arm.${kind}`, import.meta.url));
  const robot = await loadRobot(urdf, { srdf, obstacles, ignore: [['base', 'table']] });

  const pick = [-0.8, 0.8, 1.3, 1.04, 0, 0.02];
  const path = plan(robot, pick, pick.with(0, 0.8));
  if (!path) throw new Error('No path was found.');
  console.log(robot.joints.join());
  for (const pose of path) console.log(pose.join());
}
