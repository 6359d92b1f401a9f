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
