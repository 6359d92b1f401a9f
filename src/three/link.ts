// Keeps the bodies of a World in step with a tree of objects.
import { Matrix4, type Mesh, type Object3D, Quaternion } from 'three';
import { LARGEST, readCallback, readObject } from '../core/checks.ts';
import { OsculateError } from '../core/errors.ts';
import { withRoom } from '../core/lists.ts';
import type { Body, BodyTraits, World } from '../index.ts';
import type { Affine } from '../io/model/placement.ts';
import { checkTraits } from '../world/document.ts';
import { type ObjectOptions, type ObjectSource, place, TreeReader } from './colliders.ts';
import { type Instances, readMap } from './instances.ts';
import type { Copy, Pattern } from './library.ts';
import { checkWorld } from './world.ts';

type Traits = Omit<BodyTraits, 'name' | 'data'>;

/** How far from a rotation a matrix may be once its stretch is taken out: a few roundings of single precision. */
const RIGID = 2 ** -20;

/** Options of `linkScene`. */
export interface LinkOptions extends ObjectOptions {
  /** Gives a mesh's bodies their `fixed`, `layer`, `mask`, `sensor` and `oneWay`. It is asked whenever one is made. */
  traits?(object: Mesh): Traits | undefined;
}

/** What `linkScene` returns. */
export interface SceneLink {
  /** Adds, moves and removes bodies to match the tree as it is now. If anything is refused, none changes. */
  update(): void;
  /** The body of a mesh, or of one of its instances. It stays the same through changes of scale and geometry. */
  bodyOf(object: Object3D, instance?: number): Body<ObjectSource> | undefined;
  /** Takes the link's bodies out of the world, for good. */
  dispose(): void;
}

/** The body of one instance, and what it was last made from. */
interface Tie {
  body: Body<ObjectSource>;
  pattern: Pattern;
  copy: Copy;
}

/** The bodies of one mesh. */
class MeshTies {
  readonly ties: (Tie | undefined)[] = [];
  /** The affine map that each instance was last seen with. */
  maps: Float64Array = new Float64Array(0);
  /** The number of the last update that found the mesh. */
  seen = 0;

  constructor(readonly numbered: boolean) {}
}

class Link implements SceneLink {
  private readonly reader: TreeReader;
  private readonly traits: LinkOptions['traits'];
  private readonly meshes = new Map<Object3D, MeshTies>();
  private isDisposed = false;
  private updates = 0;
  /** The last update that was not refused. A refused one leaves maps that no body was moved to. */
  private completed = 0;

  // What the update in hand is going to do. Plain moves, by far the commonest, are made in one call.
  private changes: (() => void)[] = [];
  private readonly moved: Body<ObjectSource>[] = [];
  private movedCount = 0;
  private poses: Float64Array = new Float64Array(0);
  private readonly map = new Float64Array(12);
  private readonly matrix = new Matrix4();
  private readonly quaternion = new Quaternion();

  constructor(
    private readonly world: World<ObjectSource>,
    root: Object3D,
    options: LinkOptions,
  ) {
    this.reader = new TreeReader(root, options);
    this.traits = readCallback(options.traits, 'options.traits');
  }

  update(): void {
    if (this.isDisposed) throw new OsculateError('INVALID_STATE', 'The link is disposed. Make another with linkScene.');
    this.updates++;
    this.changes = [];
    this.movedCount = 0;
    this.reader.read((mesh, instances) => this.plan(mesh, instances));
    this.moved.length = this.movedCount;
    this.world.moveUnchecked(this.moved, this.poses);
    this.removeUnseen();
    for (const change of this.changes) change();
    this.completed = this.updates;
  }

  bodyOf(object: Object3D, instance = -1): Body<ObjectSource> | undefined {
    const mesh = this.meshes.get(object);
    return mesh?.ties[mesh.numbered ? instance : instance === -1 ? 0 : -1]?.body;
  }

  dispose(): void {
    this.updates++;
    this.removeUnseen();
    this.isDisposed = true;
  }

  private plan(object: Mesh, { numbered, count, matrices, patternOf }: Instances): void {
    const { map, world } = this;
    const mesh = this.meshes.get(object) ?? new MeshTies(numbered);
    this.meshes.set(object, mesh);
    mesh.seen = this.updates;
    mesh.maps = withRoom(mesh.maps, 12 * count);
    this.poses = withRoom(this.poses, 7 * (this.movedCount + count));
    const { ties, maps } = mesh;
    const trustsMaps = this.completed === this.updates - 1;
    for (let i = 0; i < count; i++) {
      const pattern = patternOf(i);
      const tie = ties[i];
      readMap(object, matrices, i, map);
      const hasMoved = overwrite(maps, 12 * i, map) || !trustsMaps;
      const isKept = tie !== undefined && tie.pattern === pattern && world.has(tie.body);
      if (!isKept || (hasMoved && !this.planMove(tie))) this.planChange(object, mesh, i, pattern);
    }
    if (ties.length > count) this.planRemoval(ties, count);
  }

  /** Returns false, and plans nothing, unless the map in hand is the body's stretch, turned and moved. */
  private planMove({ body, copy }: Tie): boolean {
    const { map, poses, quaternion } = this;
    if (!unstretch(map, copy.stretch, this.matrix.elements)) return false;
    if (!(Math.abs(map[9]) + Math.abs(map[10]) + Math.abs(map[11]) <= LARGEST)) return false;
    const { x, y, z, w } = quaternion.setFromRotationMatrix(this.matrix);
    const perLength = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    const at = 7 * this.movedCount;
    poses[at] = map[9];
    poses[at + 1] = map[10];
    poses[at + 2] = map[11];
    poses[at + 3] = x * perLength;
    poses[at + 4] = y * perLength;
    poses[at + 5] = z * perLength;
    poses[at + 6] = w * perLength;
    this.moved[this.movedCount++] = body;
    return true;
  }

  private planChange(object: Mesh, { ties, numbered }: MeshTies, index: number, pattern: Pattern | null): void {
    const { world } = this;
    const tie = ties[index];
    const placed = pattern && place(pattern, this.map, tie?.pattern === pattern ? tie.copy : undefined);
    if (!pattern || !placed) {
      if (tie) this.changes.push(() => this.untie(ties, index));
      return;
    }
    const { copy, position, rotation } = placed;
    const { shape } = copy;
    const kept = tie && world.has(tie.body) ? tie.body : undefined;
    const traits = kept ? {} : this.traitsOf(object);
    this.changes.push(() => {
      const data = { object, instance: numbered ? index : -1 };
      const body = kept ?? world.add({ name: object.name, shape, position, rotation, ...traits, data });
      if (kept) world.move(kept, { position, rotation });
      if (body.shape !== shape) world.update(body, { shape });
      ties[index] = { body, pattern, copy };
    });
  }

  private planRemoval(ties: (Tie | undefined)[], count: number): void {
    this.changes.push(() => {
      for (let i = count; i < ties.length; i++) this.untie(ties, i);
      ties.length = count;
    });
  }

  private traitsOf(object: Mesh): Traits {
    const name = 'the result of options.traits';
    const { fixed, layer, mask, sensor, oneWay } = readObject(
      this.traits?.(object) ?? {},
      name,
      '{ fixed }',
      'INVALID_ARGUMENT',
    );
    const traits = { fixed, layer, mask, sensor, oneWay };
    checkTraits(traits, name, 'INVALID_ARGUMENT');
    return traits;
  }

  private untie(ties: (Tie | undefined)[], index: number): void {
    const body = ties[index]?.body;
    if (body && this.world.has(body)) this.world.remove(body);
    ties[index] = undefined;
  }

  private removeUnseen(): void {
    for (const [object, { ties, seen }] of this.meshes) {
      if (seen === this.updates) continue;
      for (let i = 0; i < ties.length; i++) this.untie(ties, i);
      this.meshes.delete(object);
    }
  }
}

/** Copies a map into a list of them, and says whether that changed anything. */
function overwrite(maps: Float64Array, at: number, map: Float64Array): boolean {
  let changed = 0;
  for (let i = 0; i < 12; i++) {
    changed |= +(maps[at + i] !== map[i]);
    maps[at + i] = map[i];
  }
  return changed !== 0;
}

/** Takes a stretch, which is upper triangular, out of a map. Returns whether what is left is a rotation. */
function unstretch(map: Float64Array, stretch: Affine, out: number[]): boolean {
  const perX = 1 / stretch[0];
  const perY = 1 / stretch[4];
  const perZ = 1 / stretch[8];
  for (let row = 0; row < 3; row++) {
    const x = map[row] * perX;
    const y = (map[3 + row] - stretch[3] * x) * perY;
    out[row] = x;
    out[4 + row] = y;
    out[8 + row] = (map[6 + row] - stretch[6] * x - stretch[7] * y) * perZ;
  }
  const xx = out[0];
  const xy = out[1];
  const xz = out[2];
  const yx = out[4];
  const yy = out[5];
  const yz = out[6];
  const lengths = Math.abs(xx * xx + xy * xy + xz * xz - 1) + Math.abs(yx * yx + yy * yy + yz * yz - 1);
  const across =
    Math.abs(xy * yz - xz * yy - out[8]) + Math.abs(xz * yx - xx * yz - out[9]) + Math.abs(xx * yy - xy * yx - out[10]);
  return lengths + across + Math.abs(xx * yx + xy * yy + xz * yz) <= RIGID;
}

/**
 * Gives a world a body for each collider of a tree, with `{ object, instance }` as its `data`. Call `update` on the
 * result after the tree has changed, such as once a frame. The world's other bodies are left alone.
 */
export function linkScene(world: World<unknown>, root: Object3D, options: LinkOptions = {}): SceneLink {
  checkWorld(world);
  const link = new Link(world as World<ObjectSource>, root, options);
  link.update();
  return link;
}
