// Jolt through `TransformedShape.CollideShape`, with one reused collector and no convex radius.
import initJolt from 'jolt-physics';
import { add, rotate } from '../geometry.ts';
import { converter, type Library, type Placed, type ShapeData } from '../workload.ts';

const Jolt = await initJolt();
type Shape = InstanceType<typeof Jolt.Shape>;
type ShapeSettings = InstanceType<typeof Jolt.ShapeSettings>;

/** Jolt simplifies a hull with more vertices than this, which would make it another shape. */
const MOST_HULL_POINTS = 256;

// Making an interface is what registers the collision functions.
new Jolt.JoltInterface(createWorldSettings());

function createWorldSettings(): InstanceType<typeof Jolt.JoltSettings> {
  const settings = new Jolt.JoltSettings();
  const [pairs, layers] = [new Jolt.ObjectLayerPairFilterTable(1), new Jolt.BroadPhaseLayerInterfaceTable(1, 1)];
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return settings;
}

const vector = ([x, y, z]: number[]): InstanceType<typeof Jolt.Vec3> => new Jolt.Vec3(x, y, z);

function describeHull(points: number[][]): ShapeSettings {
  const settings = new Jolt.ConvexHullShapeSettings();
  for (const point of points) settings.mPoints.push_back(vector(point));
  settings.mMaxConvexRadius = 0;
  // The default drops vertices within a millimetre of the hull of the others.
  settings.mHullTolerance = 0;
  return settings;
}

function describe(data: ShapeData): ShapeSettings | null {
  switch (data.type) {
    case 'sphere':
      return new Jolt.SphereShapeSettings(data.radius);
    case 'box':
      return new Jolt.BoxShapeSettings(vector(data.halfExtents), 0);
    case 'capsule':
      return new Jolt.CapsuleShapeSettings(data.halfHeight, data.radius);
    case 'cylinder':
      return new Jolt.CylinderShapeSettings(data.halfHeight, data.radius, 0);
    case 'cone':
      return new Jolt.TaperedCylinderShapeSettings(data.halfHeight, 0, data.radius, 0);
    case 'convexHull':
      return data.points.length > MOST_HULL_POINTS ? null : describeHull(data.points);
    case 'ellipsoid':
      return null;
  }
}

const convert = converter((data) => {
  const result = describe(data)?.Create();
  if (!result?.IsValid()) return null;
  const shape = result.Get();
  shape.AddRef();
  return shape;
});

const unitScale = vector([1, 1, 1]);
const origin = new Jolt.RVec3(0, 0, 0);
const filter = new Jolt.ShapeFilter();
const anyHit = new Jolt.CollideShapeAnyHitCollisionCollector();

/** Jolt places a shape by its centre of mass. */
function toTransformed({ shape, position, rotation }: Placed<Shape>): InstanceType<typeof Jolt.TransformedShape> {
  const centre = shape.GetCenterOfMass();
  const [x, y, z] = add(position, rotate(rotation, [centre.GetX(), centre.GetY(), centre.GetZ()]));
  const transformed = new Jolt.TransformedShape();
  transformed.mShape = shape;
  transformed.mShapePositionCOM.Set(x, y, z);
  transformed.mShapeRotation.Set(rotation[0], rotation[1], rotation[2], rotation[3]);
  transformed.SetShapeScale(unitScale);
  return transformed;
}

function toMatrix(placed: Placed<Shape>): InstanceType<typeof Jolt.RMat44> {
  // The bindings return matrices in memory that the next call reuses.
  const [source, copy] = [toTransformed(placed).GetCenterOfMassTransform(), new Jolt.RMat44()];
  copy.SetRotation(source.GetRotation());
  copy.SetTranslation(source.GetTranslation());
  return copy;
}

export const library: Library = ({ query, pairs: given, reach }) => {
  const pairs = convert(given)?.map(({ a, b }) => ({ shapeA: a.shape, matrixA: toMatrix(a), b: toTransformed(b) }));
  if (!pairs) return null;
  const settings = new Jolt.CollideShapeSettings();
  const missed = query === 'distance' ? reach : 0;
  settings.mMaxSeparationDistance = missed;
  // There is no boolean query, but with this tolerance EPA stops at its first step.
  if (query === 'boolean') settings.mPenetrationTolerance = 1e9;
  const hit = anyHit.mHit;
  return (answers) => {
    for (let i = 0; i < pairs.length; i++) {
      const { shapeA, matrixA, b } = pairs[i];
      anyHit.Reset();
      b.CollideShape(shapeA, unitScale, matrixA, settings, origin, anyHit, filter);
      if (!anyHit.HadHit()) answers[i] = missed;
      else answers[i] = query === 'boolean' ? 1 : -hit.get_mPenetrationDepth();
    }
  };
};
