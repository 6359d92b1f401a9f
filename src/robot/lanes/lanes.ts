// The cheap tests on SIMD lanes, four poses at a time in float32. The kernel proves most poses free or in collision,
// and hands the pairs that it cannot decide back to the scalar code, so the answers are the same with it or without.
import { Transform } from '../../math/transform.ts';
import { Heap } from '../../simd/heap.ts';
import { GeomField, JointField, MOST_ROWS, PairField } from '../../simd/kernels/robot/layout.ts';
import { compile, instantiate } from '../../simd/loader.ts';
import { writeShapes } from '../../simd/tables.ts';
import type { Geom, GeomPair } from '../collision/geom.ts';
import type { CollisionModel, Screen, ScreenMaker } from '../collision/model.ts';
import type { Joint } from '../kinematics/joint.ts';
import { flatten, writeGeom, writeJoint } from './records.ts';

/** What src/simd/kernels/entries/robot.ts exports. */
interface Kernel {
  setRobot(joints: number, jointCount: number, parts: number, partCount: number): void;
  prepareGeoms(first: number, end: number): void;
  screenRows(
    rows: number,
    rowCount: number,
    rowBytes: number,
    pairs: number,
    pairCount: number,
    undecided: number,
    stopsAtHit: boolean,
  ): number;
}

/** The lanes test every obstacle within reach, so beyond this many the scalar code's index is quicker. */
const MOST_OBSTACLES = 128;
const MOST_OBSTACLE_GEOMS = 1024;
/** The squares of greater lengths would come near to overflowing. */
const LARGEST_LENGTH = 1e9;

/** Null where WebAssembly or its SIMD is missing or forbidden. */
export async function loadLanes(): Promise<ScreenMaker | null> {
  const { WASM } = await import('../../simd/wasm/robot.js');
  const module = await compile(WASM).catch(() => null);
  if (module === null) return null;
  return (model) => {
    try {
      return new Lanes(module, model);
    } catch (error) {
      if (error instanceof RangeError) return null;
      throw error;
    }
  };
}

class Lanes implements Screen {
  readonly rows: Float64Array;
  readonly undecided: Int32Array;
  private readonly kernel: Kernel;
  private readonly view: DataView;
  /** Two views of the pairs' records. */
  private readonly pairWords: Uint32Array;
  private readonly pairNumbers: Float32Array;
  private readonly rootRecord: number;
  private readonly obstacleRecords: number;
  /** What the obstacles' records were written from, and whether they all had room. */
  private written: { obstacles: readonly Geom[]; rootRevision: number; fits: boolean } | null = null;

  constructor(
    module: WebAssembly.Module,
    private readonly model: CollisionModel,
  ) {
    const { tree, parts } = model;
    const joints = [tree.root, ...tree.joints];
    const geoms = flatten(parts);
    const hulls = geoms.flatMap(({ bounds }) => bounds.hullShape ?? []);
    const mostPairs = parts.length * (parts.length + MOST_OBSTACLES);
    const heap = new Heap();
    const hullRecords = writeShapes(heap, hulls);
    const [jointRecords, geomRecords, obstacleRecords, rows, pairs, undecided] = [
      joints.length * JointField.Bytes,
      geoms.length * GeomField.Bytes,
      MOST_OBSTACLE_GEOMS * GeomField.Bytes,
      8 * MOST_ROWS * tree.layout.size,
      mostPairs * PairField.Bytes,
      4 * mostPairs,
    ].map((bytes) => heap.reserve(bytes));
    const { kernels, buffer } = instantiate<Kernel>(module, heap);
    this.kernel = kernels;
    this.view = new DataView(buffer);
    this.rows = new Float64Array(buffer, rows, MOST_ROWS * tree.layout.size);
    this.undecided = new Int32Array(buffer, undecided, mostPairs);
    this.pairWords = new Uint32Array(buffer, pairs, (mostPairs * PairField.Bytes) / 4);
    this.pairNumbers = new Float32Array(buffer, pairs, this.pairWords.length);
    this.rootRecord = jointRecords;
    this.obstacleRecords = obstacleRecords;

    const recordOf = (joint: Joint | null): number => jointRecords + joints.indexOf(joint as Joint) * JointField.Bytes;
    for (const joint of tree.joints) writeJoint(this.view, recordOf(joint), joint, recordOf(joint.parent));
    kernels.setRobot(jointRecords, joints.length, geomRecords, parts.length);
    let hull = 0;
    this.writeGeoms(geoms, geomRecords, (geom) =>
      writeGeom(
        this.view,
        geom,
        recordOf(geom.joint),
        geom.local,
        geom.bounds.hullShape ? hullRecords[hull++] : 0,
        false,
      ),
    );
  }

  update(margin: number): boolean {
    const { tree, obstacles, largestRadius } = this.model;
    if (largestRadius + margin > LARGEST_LENGTH) return false;
    if (obstacles === null) return true;
    if (obstacles.world.size > MOST_OBSTACLES || !obstacles.update(Number.POSITIVE_INFINITY)) return false;
    const { root } = tree;
    if (this.written?.obstacles !== obstacles.geoms || this.written.rootRevision !== root.revision) {
      const geoms = flatten(obstacles.geoms);
      this.written = {
        obstacles: obstacles.geoms,
        rootRevision: root.revision,
        fits: geoms.length <= MOST_OBSTACLE_GEOMS,
      };
      // In the root's frame, so that a cell far from the origin loses nothing to float32.
      const local = new Transform();
      const write = (geom: Geom): void =>
        writeGeom(this.view, geom, this.rootRecord, local.setRelative(root.world, geom.place()), 0, true);
      if (this.written.fits) this.writeGeoms(geoms, this.obstacleRecords, write);
    }
    return this.written.fits;
  }

  setPair(index: number, { a, b, base }: GeomPair, margin: number, limit: number): void {
    const { pairWords, pairNumbers } = this;
    const at = (index * PairField.Bytes) >> 2;
    const isSwapped = base !== null && a.radius > b.radius;
    pairWords[at + (PairField.A >> 2)] = isSwapped ? b.record : a.record;
    pairWords[at + (PairField.B >> 2)] = isSwapped ? a.record : b.record;
    pairNumbers[at + (PairField.Margin >> 2)] = margin * (1 - 1e-5);
    pairNumbers[at + (PairField.Limit >> 2)] = limit * (1 + 1e-5);
  }

  run(rowCount: number, pairCount: number, stopsAtHit: boolean): number {
    const { kernel, rows, pairWords, undecided } = this;
    const rowBytes = rows.byteLength / MOST_ROWS;
    return kernel.screenRows(
      rows.byteOffset,
      rowCount,
      rowBytes,
      pairWords.byteOffset,
      pairCount,
      undecided.byteOffset,
      stopsAtHit,
    );
  }

  private writeGeoms(geoms: Geom[], first: number, write: (geom: Geom) => void): void {
    for (const [i, geom] of geoms.entries()) geom.record = first + i * GeomField.Bytes;
    for (const geom of geoms) write(geom);
    this.kernel.prepareGeoms(first, first + geoms.length * GeomField.Bytes);
  }
}
