import { readObject } from '../../base/checks.ts';
import { OsculateError, refuse } from '../../base/errors.ts';
import { Frame } from '../../math/frame.ts';
import { type ChildCollider, colliderToJSON } from '../../shapes/collider.ts';
import type { Collider, ShapeJSON } from '../../shapes/shape.ts';
import { Assembly, assemble, type Piece } from '../assembly.ts';
import { type Body, Form } from '../bodies/body.ts';
import { ConcaveShape } from '../engine.ts';
import { facet } from '../solids/contour/contour.ts';
import { CsgBody } from '../solids/csg-body.ts';
import { Group, Literal, literalsOf, type Term } from '../solids/term.ts';
import { readChildren } from './compound.ts';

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
    body: CsgBody,
  ) {
    super(body.isEmpty ? new Assembly([]) : assemble(body));
    Object.freeze(this);
  }

  toJSON(): ShapeJSON {
    return { type: this.type, operation: this.operation, children: this.children.map(colliderToJSON) };
  }
}

/** The triangles that stand in for each body at each radius. Instances share them, since making them can take seconds. */
type Facets = Map<Body, Map<number, Body>>;

function facetOnce({ body, radius }: Piece, facets: Facets): Body {
  const byRadius = facets.get(body) ?? new Map<number, Body>();
  const faceted = byRadius.get(radius) ?? facet(body, radius);
  facets.set(body, byRadius.set(radius, faceted));
  return faceted;
}

function termOf(piece: Piece, facets: Facets): Term {
  const { body, frame, radius, core, part } = piece;
  if (!(core || body.solid || radius > 0)) {
    throw new OsculateError(
      'UNSUPPORTED',
      `csg children[${part}] holds an open surface, which has no inside. Close it, pass solid: true, or thicken it with rounded.`,
    );
  }
  if (!core && (radius > 0 || body.form === Form.Leaves)) {
    return new Literal({ ...piece, body: facetOnce(piece, facets), radius: 0 }, 1);
  }
  if (!(body instanceof CsgBody)) return new Literal(piece, 1);
  return body.all.map((inner) => ({ ...inner, frame: new Frame().setProduct(frame, inner.frame) }), 1);
}

/** Makes the union, intersection or difference of solids. A result with no volume is empty, and collides with nothing. */
export function csg(options: CsgOptions): Csg {
  const { operation, children: given } = readObject(options, "csg's argument", "{ operation: 'union', children }");
  if (!OPERATIONS.includes(operation)) {
    refuse('INVALID_SHAPE', 'csg operation', `one of '${OPERATIONS.join("', '")}'`, operation);
  }
  const [children, pieces] = readChildren(given, 'csg');
  const parts = children.map((): Term[] => []);
  const facets: Facets = new Map();
  let count = 0;
  for (const piece of pieces) {
    const term = termOf(piece, facets);
    parts[piece.part].push(term);
    count += literalsOf(term).length;
    if (count > MOST_SOLIDS) refuse('LIMIT_EXCEEDED', 'The count of solids in a csg', `at most ${MOST_SOLIDS}`, count);
  }
  const terms = parts.map((part, i) =>
    new Group(1, part).map((piece) => piece, operation === 'difference' && i > 0 ? -1 : 1),
  );
  return new Csg(operation, children, new CsgBody(new Group(operation === 'union' ? 1 : -1, terms)));
}
