import { findPatches } from '../../math/mesh/edges.ts';
import { SEAM } from '../../math/mesh/topology.ts';
import { weldExactly } from '../../math/mesh/weld.ts';
import { Vector } from '../../math/vector.ts';
import { buildMeshParts, MeshGeometry, type MeshParts } from '../triangle-mesh.ts';
import type { Burial, TriangleGeometry } from '../triangles.ts';
import type { Repair } from './repair.ts';
import { stitch } from './stitch.ts';
import { SLANT, type Trimmed, Trimmer } from './trim.ts';

/** A rigid mesh as the queries see it: with its repair, if it has one, in place of the triangles that were given. */
export class RepairedMesh extends MeshGeometry {
  /** A lone shell is taken not to cross itself. */
  private readonly mayBury: boolean;
  private knownTrimmer: Trimmer | null = null;
  private trimmed: TriangleGeometry | null = null;

  constructor(
    given: MeshParts,
    solid: boolean,
    private readonly repair: Repair | null,
  ) {
    super(repair?.parts ?? given, solid);
    this.deflection = repair?.moved ?? 0;
    this.mayBury = solid && (this.topology.shellStarts.length > 1 || this.topology.nonManifold > 0);
    this.rigid();
  }

  override triangleNumber(leaf: number): number {
    return this.repair === null ? leaf : this.repair.sources[leaf];
  }

  override burial(leaf: number): Burial | null {
    return this.mayBury ? this.trimmer.burial(leaf) : null;
  }

  /** Built only once a query from inside has met a buried face. */
  override get boundary(): TriangleGeometry {
    this.trimmed ??= new TrimmedMesh(this, this.trimmer.trimAll());
    return this.trimmed;
  }

  private get trimmer(): Trimmer {
    if (this.knownTrimmer) return this.knownTrimmer;
    const { shells, nonManifold } = this.topology;
    const welded = nonManifold > 0 && weldExactly(this.vertices);
    const patches = welded ? findPatches(this.indices.map((vertex) => welded[vertex])) : shells;
    this.knownTrimmer = new Trimmer(this, patches, toleranceOf(this));
    return this.knownTrimmer;
  }
}

/** The faces of a mesh that are not buried. Its `triangleNumber` is the leaf of that mesh. */
class TrimmedMesh extends MeshGeometry {
  override readonly watertight: boolean;
  private readonly sources: Uint32Array;
  private readonly point = new Vector();

  constructor(
    private readonly whole: MeshGeometry,
    { vertices, sources, isComplete }: Trimmed,
  ) {
    const soup = new Uint32Array(vertices.length / 3).map((_, vertex) => vertex);
    const stitched = stitch(vertices, soup, whole.size, SEAM);
    const parts = buildMeshParts(vertices, stitched.corners);
    // The faces are wound outward already, so no shell is to be turned.
    super({ ...parts, topology: { ...parts.topology, shellStarts: new Uint32Array(0) } }, true);
    this.sources = stitched.sources.map((triangle) => sources[triangle]);
    this.watertight = whole.watertight;
    this.convexHull = whole.convexHull;
    this.deflection = isComplete ? stitched.moved : whole.size;
  }

  override triangleNumber(leaf: number): number {
    return this.sources[leaf];
  }

  /** A point between two faces that abut is outside both, but has the solid to either side of it. */
  override contains(point: Vector): boolean {
    const { whole, point: beside } = this;
    const step = 4 * toleranceOf(whole);
    return (
      whole.contains(point) ||
      (whole.contains(beside.addScaled(point, SLANT, step)) && whole.contains(beside.addScaled(point, SLANT, -step)))
    );
  }
}

/** Faces that are no farther apart than this abut. */
function toleranceOf({ size, deflection }: MeshGeometry): number {
  return SEAM * size + deflection;
}
