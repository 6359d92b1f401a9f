import type { NamedCollider } from 'osculate/io';

export const isSolid = ({ shape }: NamedCollider): boolean => shape.type === 'mesh' && shape.solid;
