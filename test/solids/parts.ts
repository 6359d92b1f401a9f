import { box, csg, cylinder, sphere } from 'osculate';

const combine =
  (operation) =>
  (...children) =>
    csg({ operation, children: children.map((child) => (child.type ? { shape: child } : child)) });

export const union = combine('union');
export const intersection = combine('intersection');
export const difference = combine('difference');

export const at = (shape, position, rotation?) => ({ shape, position, rotation });
export const block = (x, y = x, z = x) => box({ halfExtents: [x, y, z] });
export const rod = (radius, halfHeight) => cylinder({ radius, halfHeight });
export const ball = (radius) => sphere({ radius });
