// The level, as three.js meshes. One coin is behind each thing that there is to try.
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  SphereGeometry,
} from 'three';
import { PALETTE } from '../../shared/palette.ts';

type Point = [x: number, y: number, z: number];

export const START: Point = [0, 0.91, 3];

const STONE = '#8d96a5';
const DECK_HEIGHT = 1.6;

export class Level extends Group {
  readonly coins: Mesh[];
  private readonly lift: Mesh;
  private readonly turntable: Mesh;
  private readonly door: Mesh;

  constructor() {
    super();
    this.block('floor', PALETTE.neutral, [-9, -0.5, -8], [9, 0, 6]);
    for (let i = 0; i < 8; i++) this.block('stairs', STONE, [-8, 0, -4], [-5, (DECK_HEIGHT * (i + 1)) / 8, -0.4 * i]);
    this.block('deck', STONE, [-8, 0, -8], [-5, DECK_HEIGHT, -4]);
    this.block('tower', STONE, [-1.5, 0, -8], [1.5, 3, -5]);
    this.lift = this.block('lift', PALETTE.green, [-1.5, -0.3, -5], [1.5, 0, -2.5]);
    this.turntable = this.mesh('turntable', PALETTE.purple, new CylinderGeometry(2, 2, 0.2, 48), [5.5, 0.1, 3]);
    const marker = this.mesh('turntable', STONE, new BoxGeometry(0.5, 0.5, 0.5), [0, 0.35, -1.4]);
    this.turntable.add(marker);
    this.block('wall', STONE, [3.7, 0, -8], [4, 2, -3]);
    this.block('wall', STONE, [8.7, 0, -8], [9, 2, -3]);
    this.block('wall', STONE, [4, 0, -8], [8.7, 2, -7.7]);
    this.block('wall', STONE, [6.5, 0, -3.3], [8.7, 2, -3]);
    this.door = this.block('door', PALETTE.red, [4, 0, -3.6], [6.5, 1.95, -3.3]);
    const places: Point[] = [
      [0, 0.9, 0],
      [-6.5, DECK_HEIGHT + 0.9, -6],
      [0, 3.9, -6.5],
      [5.5, 1.1, 3],
      [5.25, 0.9, -6],
    ];
    this.coins = places.map((place) => this.mesh('coin', PALETTE.b, new SphereGeometry(0.25), place));
    this.animate(0);
  }

  moves(mesh: Mesh): boolean {
    return ['lift', 'turntable', 'door'].includes(mesh.name);
  }

  animate(seconds: number): void {
    this.lift.position.y = -0.14 + 3 * shuttle(seconds / 10);
    this.turntable.rotation.y = 0.8 * seconds;
    this.door.position.x = 5.25 + 2.2 * shuttle(seconds / 6);
    for (const coin of this.coins) coin.scale.setScalar(1 + 0.15 * Math.sin(4 * seconds));
  }

  private block(name: string, color: string, min: Point, max: Point): Mesh {
    const [width, height, depth] = max.map((high, axis) => high - min[axis]);
    return this.mesh(
      name,
      color,
      new BoxGeometry(width, height, depth),
      min.map((low, axis) => (low + max[axis]) / 2),
    );
  }

  private mesh(name: string, color: string, geometry: BufferGeometry, position: number[]): Mesh {
    const mesh = Object.assign(new Mesh(geometry, new MeshLambertMaterial({ color })), {
      name,
      castShadow: true,
      receiveShadow: true,
    });
    mesh.position.fromArray(position);
    this.add(mesh);
    return mesh;
  }
}

/** Goes from 0 to 1 and back once in each period, with a rest at both ends. */
function shuttle(periods: number): number {
  return MathUtils.smoothstep(MathUtils.pingpong(2 * periods), 0.25, 0.75);
}
