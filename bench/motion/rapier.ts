// Rapier's own character controller, and its world's casts through the raw bindings, which rebuild no shape.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import type { Entrant } from './contender.ts';
import { BALL_RADIUS, CHARACTER, type Level, MANNER } from './dungeon.ts';

await RAPIER.init();

export function enter({ vertices, indices }: Level): Entrant {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(vertices), indices));
  const body = world.createCollider(
    RAPIER.ColliderDesc.capsule(CHARACTER.halfHeight, CHARACTER.radius).setTranslation(0, 1e3, 0),
  );
  // The level never changes and the controller reads the capsule's pose directly, so one step is enough.
  world.step();
  const controller = world.createCharacterController(MANNER.skin);
  controller.setMaxSlopeClimbAngle(MANNER.maxSlope);
  controller.setMinSlopeSlideAngle(MANNER.maxSlope);
  controller.enableAutostep(MANNER.stepHeight, 0.1, false);
  controller.enableSnapToGround(MANNER.snapDistance);

  const ball = new RAPIER.Ball(BALL_RADIUS).intoRaw();
  const rotation = RAPIER.RotationOps.intoRaw({ x: 0, y: 0, z: 0, w: 1 });
  const [start, velocity] = [0, 1].map(() => RAPIER.VectorOps.intoRaw({ x: 0, y: 0, z: 0 }));
  const components = new Float32Array(16);
  const { broadPhase, narrowPhase, bodies, colliders } = world;
  return {
    move([x, y, z], step) {
      body.setTranslation({ x, y, z });
      controller.computeColliderMovement(body, { x: step[0], y: step[1], z: step[2] });
      const moved = controller.computedMovement();
      return { position: [x + moved.x, y + moved.y, z + moved.z], grounded: controller.computedGrounded() };
    },
    castBall(from, displacement): number {
      [start.x, start.y, start.z] = from;
      [velocity.x, velocity.y, velocity.z] = displacement;
      const hit = broadPhase.raw.castShape(
        narrowPhase.raw,
        bodies.raw,
        colliders.raw,
        start,
        rotation,
        velocity,
        ball,
        0,
        1,
        true,
        0,
        undefined,
        body.handle,
        undefined,
        undefined as never,
      );
      if (!hit) return -1;
      hit.getComponents(components);
      hit.free();
      return components[0];
    },
  };
}
