// Kinematics by three.js, pruning by boxes, and the nearest boxes first under a shrinking limit. Nothing is allocated
// that could be kept. The first argument is the leaf size. It finds no depth: a collision's clearance is 0.
import { Box3, BufferAttribute, BufferGeometry, Matrix4, Quaternion, Vector3 } from 'three';
import { type HitPointInfo, MeshBVH, SAH } from 'three-mesh-bvh';
import { type Collider, type Pose, toMesh } from '../../build/index.js';
import type { RobotDescription } from '../../build/robot/description.js';
import { loadDescription } from '../../build/robot/files/load.js';
import { serve } from '../harness/race.ts';
import { answering } from '../meshes/job.ts';
import { answerAll, readArm } from './arms.ts';

/** A description's poses are always whole, and lists. */
function matrixOf(pose: Pose): Matrix4 {
  const { position, rotation } = pose as Record<keyof Pose, number[]>;
  const turn = new Quaternion().fromArray(rotation);
  return new Matrix4().compose(new Vector3().fromArray(position), turn, new Vector3(1, 1, 1));
}

class Piece {
  readonly tree: MeshBVH;
  readonly world = new Matrix4();
  readonly box = new Box3();
  private readonly local: Matrix4;
  private readonly localBox: Box3;

  constructor(
    collider: Collider,
    private readonly link: Matrix4,
  ) {
    const { vertices, indices } = toMesh(collider.shape);
    const geometry = new BufferGeometry();
    geometry.setAttribute('position', new BufferAttribute(new Float32Array(vertices), 3));
    geometry.setIndex(new BufferAttribute(new Uint32Array(indices), 1));
    this.tree = new MeshBVH(geometry, { strategy: SAH, targetLeafSize: Number(process.argv[2]) });
    geometry.boundsTree = this.tree;
    this.local = matrixOf(collider);
    this.localBox = this.tree.getBoundingBox(new Box3());
  }

  place(): void {
    this.box.copy(this.localBox).applyMatrix4(this.world.multiplyMatrices(this.link, this.local));
  }
}

const relative = new Matrix4();
const hits = [{}, {}] as HitPointInfo[];
const MEETING: Parameters<MeshBVH['bvhcast']>[2] = { intersectsTriangles: (p, q) => p.intersectsTriangle(q) };

class Couple {
  boxGap = 0;

  constructor(
    private readonly a: Piece,
    private readonly b: Piece,
  ) {}

  meets(): boolean {
    const { a, b } = this;
    return a.box.intersectsBox(b.box) && a.tree.bvhcast(b.tree, this.relative(), MEETING);
  }

  measureBoxes(): void {
    const [a, b] = [this.a.box, this.b.box];
    const x = Math.max(a.min.x - b.max.x, b.min.x - a.max.x, 0);
    const y = Math.max(a.min.y - b.max.y, b.min.y - a.max.y, 0);
    const z = Math.max(a.min.z - b.max.z, b.min.z - a.max.z, 0);
    this.boxGap = Math.sqrt(x * x + y * y + z * z);
  }

  gap(most: number): number {
    const found = this.a.tree.closestPointToGeometry(this.b.tree.geometry, this.relative(), hits[0], hits[1], 0, most);
    return Math.min(found?.distance ?? most, most);
  }

  private relative(): Matrix4 {
    return relative.copy(this.a.world).invert().multiply(this.b.world);
  }
}

function createQueries({
  links,
  joints,
  pairs,
}: RobotDescription): Record<string, (values: Record<string, number>) => number> {
  const frames = new Map(links.map(({ name }) => [name, new Matrix4()]));
  const frameOf = (link: string): Matrix4 => frames.get(link) as Matrix4;
  const chain = links
    .flatMap(({ name }) => joints.filter(({ child }) => child === name))
    .map((joint) => ({
      ...joint,
      origin: matrixOf(joint),
      axis: new Vector3(...joint.axis),
      from: frameOf(joint.parent),
      to: frameOf(joint.child),
    }));
  const pieces = new Map(
    links.map(({ name, colliders }) => [name, colliders.map((each) => new Piece(each, frameOf(name)))]),
  );
  const piecesOf = (link: string): Piece[] => pieces.get(link) as Piece[];
  const byPair = pairs.map(([a, b]) =>
    piecesOf(a).flatMap((first) => piecesOf(b).map((second) => new Couple(first, second))),
  );
  const [allPieces, couples, motion] = [[...pieces.values()].flat(), byPair.flat(), new Matrix4()];

  const place = (values: Record<string, number>): void => {
    for (const { name, type, origin, axis, from, to } of chain) {
      const value = values[name];
      to.multiplyMatrices(from, origin);
      if (type === 'prismatic') to.multiply(motion.makeTranslation(axis.x * value, axis.y * value, axis.z * value));
      else if (type !== 'fixed') to.multiply(motion.makeRotationAxis(axis, value));
    }
    for (const piece of allPieces) piece.place();
  };
  return {
    collisions(values): number {
      place(values);
      return byPair.reduce((count, pair) => count + Number(pair.some((couple) => couple.meets())), 0);
    },
    clearance(values): number {
      place(values);
      if (couples.some((couple) => couple.meets())) return 0;
      for (const couple of couples) couple.measureBoxes();
      let least = Number.POSITIVE_INFINITY;
      for (const couple of couples.sort((a, b) => a.boxGap - b.boxGap))
        if (couple.boxGap < least) least = couple.gap(least);
      return least;
    },
  };
}

serve(async (row) => {
  const [name, query] = row.split(' ');
  const arm = readArm(name);
  const answer = createQueries((await loadDescription(arm.urdf, { srdf: arm.srdf })).description)[query];
  return answering(() => answerAll(arm, query, answer));
});
