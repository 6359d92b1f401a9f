// The rules. All that touches is Osculate's; gravity and jumping are these few lines.
import { type Body, capsule, createWorld, type Ground, moveAndSlide, type Vec3 } from 'osculate';
import { linkScene, type ObjectSource, type SceneLink } from 'osculate/three';
import { Level, START } from './level.ts';

/** The game's fixed time step, in seconds. */
export const STEP = 1 / 60;
export const HERO = { halfHeight: 0.6, radius: 0.3 };

const GRAVITY = 20;
const WALK_SPEED = 4;
const JUMP_SPEED = 6.5;
const LOWEST = -12;

/** What the player asks for. `x` and `z` make a vector of at most unit length. */
export interface Input {
  x: number;
  z: number;
  jump: boolean;
}

export class Game {
  readonly level = new Level();
  readonly hero: Body<ObjectSource | undefined>;
  ground: Ground<Vec3, Body<ObjectSource | undefined>> | null = null;
  coins = 0;
  message = '';
  private readonly world = createWorld<ObjectSource | undefined>();
  private readonly link: SceneLink;
  private frame = 0;
  private riseSpeed = 0;

  constructor() {
    const { world, level } = this;
    this.link = linkScene(world, level, {
      traits: (mesh) => ({ fixed: !level.moves(mesh), sensor: mesh.name === 'coin' }),
    });
    this.hero = world.add({ shape: capsule(HERO), position: START });
  }

  step({ x, z, jump }: Input): void {
    const { world, hero } = this;
    this.level.animate(++this.frame * STEP);
    this.link.update();

    if (this.ground) this.riseSpeed = jump ? JUMP_SPEED : 0;
    this.riseSpeed -= GRAVITY * STEP;
    const wanted = [x * WALK_SPEED * STEP, this.riseSpeed * STEP, z * WALK_SPEED * STEP];
    const options = { stepHeight: 0.3, snapDistance: 0.3, ground: this.ground };
    const { position, ground, crushed, hits } = moveAndSlide(world, hero, wanted, options);
    world.move(hero, { position });
    this.ground = ground;
    if (this.riseSpeed > 0 && hits.some(({ normal }) => normal[1] > 0.7)) this.riseSpeed = 0;

    for (const { sensor, data } of world.overlapping(hero)) {
      if (!sensor) continue;
      data?.object.removeFromParent();
      this.message = ++this.coins === this.level.coins.length ? 'You have every coin.' : '';
    }
    if (crushed || position[1] < LOWEST)
      this.respawn(crushed ? 'Crushed! Back to the start.' : 'You fell. Back to the start.');
  }

  private respawn(message: string): void {
    this.world.move(this.hero, { position: START });
    [this.ground, this.riseSpeed, this.message] = [null, 0, message];
  }
}
