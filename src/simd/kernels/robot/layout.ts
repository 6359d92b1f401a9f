// The records that src/robot/lanes writes for the robot kernel, as byte offsets. Both compilers read this file.
// Numbers are float32 unless they are said to be otherwise, and a transform is its three columns and then its origin.

export const enum JointField {
  /** A `LaneJoint`, the address of the parent's record, and the byte at which its numbers start in a row. */
  Kind = 0,
  Parent = 4,
  Column = 8,
  /** In float64. */
  Multiplier = 16,
  Offset = 24,
  Origin = 32,
  /** The kernel's own: the joint's transform in each lane. */
  Placed = 80,
  Bytes = 272,
}

export const enum LaneJoint {
  Fixed,
  Revolute,
  Prismatic,
  Spherical,
}

export const enum GeomField {
  /** The addresses of its joint's record, of its hull's or else 0, and of its children's run of records. */
  Joint = 0,
  Hull = 4,
  FirstChild = 8,
  EndOfChildren = 12,
  /** 1 or 0. */
  IsPrimitive = 16,
  IsCylinder = 20,
  Local = 24,
  /** As in `ShapeBounds`, but the centre is in the joint's frame. */
  Center = 72,
  Min = 84,
  Max = 96,
  Radius = 108,
  Rounding = 112,
  CenterDistance = 116,
  /** How far float32 may put it from its true place. */
  RoundOff = 120,
  /** The kernel's own from here on. */
  PlacedAt = 124,
  Placed = 128,
  PlacedCenter = 320,
  Core = 368,
  /** Its bound along the root's axes: the half extents of a box about the centre, and a radius that rounds the box. */
  Extent = 448,
  Padding = 460,
  Bytes = 464,
}

export const enum PairField {
  /** The addresses of two geoms' records. */
  A = 0,
  B = 4,
  /** Within the first the pair touches, and beyond the second it is apart. */
  Margin = 8,
  Limit = 12,
  /** The kernel's own: a list of the pairs that are near runs through this field of the records. */
  Near = 16,
  Bytes = 20,
}

/** The kernel takes this many rows a call, at most. */
export const MOST_ROWS = 32;

/** The rounding of float32 that one product of transforms may add, as a share of the lengths in it. */
export const FLOAT_ROUND_OFF = 2e-6;
