import { resolve } from 'node:path';

export const GEARBOX = [
  resolve('samples/gearbox.obj'),
  '--unit',
  'mm',
  '--tolerance',
  '0.005mm',
  '--clearance',
  '0.5mm',
];

export const HOSTILE = [
  '<img src=x onerror="document.title=1">',
  '</script><script>document.title=1</script>',
  '<!--&amp;',
];

const ball = (name, x, radius) => ({ name, shape: { type: 'sphere', radius }, position: [x, 0, 0] });

/** A depth of 0.25, a gap of 0.5, and a floor that the larger ball stands on. */
export const NAMED = {
  version: 1,
  colliders: [
    ball(HOSTILE[0], 0, 2),
    ball(HOSTILE[1], 2.75, 1),
    ball(HOSTILE[2], -3.5, 1),
    { name: 'floor', shape: { type: 'halfSpace', normal: [0, 1, 0] }, position: [0, -2, 0] },
  ],
};

/** 250 overlapping pairs. */
export const CHAIN = {
  version: 1,
  shapes: { link: { type: 'box', halfExtents: [0.6, 1, 1] } },
  colliders: Array.from({ length: 251 }, (_, i) => ({ name: `link ${i}`, shape: 'link', position: [i, 0, 0] })),
};

/** A ball of radius 0.1 slides along X towards a wall at 0.9, so the gap is 0.8 less the joint's value. */
export const SLIDER = {
  'slider.urdf': `<robot name="slider"><link name="base"/>
    <link name="ball"><collision><geometry><sphere radius="0.1"/></geometry></collision></link>
    <joint name="slide" type="prismatic"><parent link="base"/><child link="ball"/><axis xyz="1 0 0"/>
    <limit lower="0" upper="1" effort="1" velocity="1"/></joint></robot>`,
  'wall.json': {
    version: 1,
    colliders: [{ name: 'wall', shape: { type: 'box', halfExtents: [0.1, 1, 1] }, position: [1, 0, 0] }],
  },
  'pin.json': {
    version: 1,
    colliders: [{ name: 'pin', shape: { type: 'sphere', radius: 0.1 }, position: [0.83, 0.19, 0] }],
  },
  'poses.csv': 'slide\n0\n0.5\n0.83\n',
};

const block = (name, halfExtents, position) => ({ name, shape: { type: 'box', halfExtents }, position });
const inMillimetres = (...colliders) => ({ version: 1, unit: 'mm', colliders });
const plate = block('plate', [50, 5, 50], [0, -5, 0]);
const leg = (x, z, sunk) => ({ shape: { type: 'box', halfExtents: [3, 16, 3] }, position: [x, 16 - sunk, z] });

export const CONTACTS = {
  /** 0.05 deep, along a direction that no mesh favours. */
  'balls.json': inMillimetres(ball('a', 0, 100), { ...ball('b', 0, 100), position: [0.8 * 199.95, 0, 0.6 * 199.95] }),
  'sunk.json': inMillimetres(plate, block('box', [10, 10, 10], [5, 9, 5])),
  /** One leg goes right through the plate, one goes into it, and one only stands on it. */
  'stool.json': inMillimetres(plate, {
    name: 'stool',
    shape: { type: 'compound', children: [leg(-30, -30, 12), leg(30, 30, 1), leg(30, -30, 0)] },
  }),
  'rollers.json': inMillimetres(
    plate,
    ...[1, 10, 11].map((n) => block(`roller_${n}`, [1, 1, 1], [3 * n, 1 - n / 20, 0])),
  ),
};

/** The slider's ball runs inside a cover, over a floor that it clears by 0.05. */
export const COVERED = {
  'covered.urdf': SLIDER['slider.urdf'].replace(
    '<link name="base"/>',
    '<link name="base"><collision><origin xyz="0 0 0.16"/><geometry><box size="0.9 0.9 0.6"/></geometry></collision></link>',
  ),
  'floor.json': {
    version: 1,
    colliders: [{ name: 'floor', shape: { type: 'halfSpace', normal: [0, 0, 1] }, position: [0, 0, -0.15] }],
  },
  'posts.json': {
    version: 1,
    colliders: Array.from({ length: 30 }, (_, i) => ({
      name: `post ${i}`,
      shape: { type: 'sphere', radius: 0.01 },
      position: [i / 30, 0.3, 0],
    })),
  },
};
