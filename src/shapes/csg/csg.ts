import { readObject } from '../../core/checks.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import { type ChildCollider, colliderToJSON } from '../../geometry/collider.ts';
import { facet } from '../../geometry/contour/contour.ts';
import { type Geometry, GeometryKind } from '../../geometry/geometry.ts';
import type { Collider, ShapeJSON } from '../../geometry/shape.ts';
import { SubShape, treeOfOne } from '../../geometry/sub-shapes.ts';
import { ConcaveShape } from '../../query/engine.ts';
import { ImplicitGeometry } from '../../query/implicit.ts';
import { readChildren } from '../compound.ts';
import { CsgGeometry } from './geometry.ts';
import { type CsgNode, intersectionOf, Primitive, unionOf } from './tree.ts';

const OPERATIONS = ['union', 'intersection', 'difference'] as const;
/** Nesting is spelled out, so a few levels that each repeat the last could otherwise ask for any amount of memory. */
const MOST_SOLIDS = 4096;

/** How `csg` combines its children. A difference is the first minus the rest. */
export type CsgOperation = (typeof OPERATIONS)[number];

/** The argument of `csg`. */
export interface CsgOptions {
  operation: CsgOperation;
  /** Solids of any kind, other CSG shapes among them. */
  children: readonly Collider[];
}

/** A union, intersection or difference of solids. */
export class Csg extends ConcaveShape {
  readonly type = 'csg';

  /** @internal */
  constructor(
    readonly operation: CsgOperation,
    readonly children: readonly ChildCollider[],
    geometry: CsgGeometry,
  ) {
    super(treeOfOne(geometry.isEmpty ? null : geometry));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, operation: this.operation, children: this.children.map(colliderToJSON) };
  }

  /** @internal */
  override toRecord(): ShapeJSON {
    return { type: this.type, operation: this.operation, children: this.children };
  }
}

/** The triangles that stand in for each geometry at each radius. Instances share them, since making them can take seconds. */
type Facets = Map<Geometry, Map<number, Geometry>>;

function facetOnce({ geometry, radius }: SubShape, facets: Facets): Geometry {
  const byRadius = facets.get(geometry) ?? new Map<number, Geometry>();
  const own = geometry instanceof ImplicitGeometry && radius === 0 ? geometry.facets() : null;
  const faceted = own ?? byRadius.get(radius) ?? facet(geometry, radius);
  facets.set(geometry, byRadius.set(radius, faceted));
  return faceted;
}

function nodeOf(subShape: SubShape, facets: Facets): CsgNode {
  const { geometry, transform, radius, core, part } = subShape;
  if (!(core || geometry.solid || radius > 0)) {
    throw new OsculateError(
      'UNSUPPORTED',
      `csg children[${part}] holds an open surface, which has no inside. Close it, pass solid: true, or thicken it with rounded.`,
    );
  }
  if (geometry instanceof CsgGeometry && radius === 0) return geometry.tree.map((inner) => inner.placed(transform));
  const isSharp =
    radius === 0 && (geometry.kind === GeometryKind.Triangles || geometry.kind === GeometryKind.HalfSpace);
  return new Primitive(
    core || isSharp ? subShape : new SubShape(facetOnce(subShape, facets), transform, 0, part),
    false,
  );
}

/** Makes the union, intersection or difference of solids. A result with no volume is empty, and collides with nothing. */
export function csg(options: CsgOptions): Csg {
  const { operation, children: given } = readObject(options, "csg's argument", "{ operation: 'union', children }");
  if (!OPERATIONS.includes(operation)) {
    refuse('INVALID_SHAPE', 'csg operation', `one of '${OPERATIONS.join("', '")}'`, operation);
  }
  const [children, subShapes] = readChildren(given, 'csg');
  const parts = children.map((): CsgNode[] => []);
  const facets: Facets = new Map();
  let count = 0;
  for (const subShape of subShapes) {
    const node = nodeOf(subShape, facets);
    parts[subShape.part].push(node);
    count += node.primitives().length;
    if (count > MOST_SOLIDS) refuse('LIMIT_EXCEEDED', 'The count of solids in a csg', `at most ${MOST_SOLIDS}`, count);
  }
  const operands = parts.map((part, i) =>
    operation === 'difference' && i > 0 ? unionOf(part).complement() : unionOf(part),
  );
  return new Csg(operation, children, new CsgGeometry((operation === 'union' ? unionOf : intersectionOf)(operands)));
}
