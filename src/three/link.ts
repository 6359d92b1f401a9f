// Keeps the bodies of a World in step with a tree of objects.
import type { Mesh, Object3D } from 'three';
import { readObject } from '../base/checks.ts';
import { OsculateError, refuse } from '../base/errors.ts';
import { type Body, type BodyTraits, World } from '../index.ts';
import { checkTraits } from '../world/document.ts';
import {
  colliderAt,
  naming,
  type ObjectCollider,
  type ObjectOptions,
  type ObjectSource,
  type Placement,
  readCallback,
  TreeReader,
} from './colliders.ts';

type Traits = Pick<BodyTraits, 'fixed' | 'layer' | 'mask'>;

/** Options of `linkScene`. */
export interface LinkOptions extends ObjectOptions {
  /** Gives a mesh's bodies their `fixed`, `layer` and `mask`. It is asked whenever one is made. */
  traits?(object: Mesh): Traits | undefined;
}

/** What `linkScene` returns. */
export interface SceneLink {
  /** Adds, moves and removes bodies to match the tree as it is now. If anything is refused, none changes. */
  update(): void;
  /** The body of a mesh, or of one instance of an `InstancedMesh`. A change of scale or geometry replaces it. */
  bodyOf(object: Object3D, instance?: number): Body<ObjectSource> | undefined;
  /** Takes the link's bodies out of the world, for good. */
  dispose(): void;
}

interface Tie {
  placement: Placement;
  body: Body<ObjectSource>;
}

/** What is to become of one placement: with a collider its body moves, and with traits too it is made anew. */
interface Plan {
  placement: Placement;
  tie: Tie | undefined;
  collider?: ObjectCollider;
  traits?: Traits;
}

class Link implements SceneLink {
  private readonly reader: TreeReader;
  private readonly traits: LinkOptions['traits'];
  private readonly ties = new Map<Object3D, Map<number, Tie>>();
  private isDisposed = false;

  constructor(
    private readonly world: World<ObjectSource>,
    root: Object3D,
    options: LinkOptions,
  ) {
    this.reader = new TreeReader(root, options);
    this.traits = readCallback(options.traits, 'options.traits');
  }

  update(): void {
    if (this.isDisposed) throw new OsculateError('INVALID_STATE', 'The link is disposed. Make another with linkScene.');
    const plans = this.reader.read().map((placement) => this.plan(placement));
    this.keepOnly(new Set(plans.map(({ tie, traits }) => (traits ? undefined : tie))));
    for (const { placement, tie, collider, traits } of plans) {
      if (!collider) continue;
      const { object, instance } = placement;
      if (traits) {
        const body = this.world.add({ ...collider, ...traits, data: { object, instance } });
        this.ties.set(object, (this.ties.get(object) ?? new Map()).set(instance, { placement, body }));
      } else if (tie) {
        this.world.move(tie.body, collider);
        tie.placement = placement;
      }
    }
  }

  bodyOf(object: Object3D, instance = -1): Body<ObjectSource> | undefined {
    return this.ties.get(object)?.get(instance)?.body;
  }

  dispose(): void {
    this.keepOnly(new Set());
    this.isDisposed = true;
  }

  private plan(placement: Placement): Plan {
    const { object, instance, pattern, map } = placement;
    const tie = this.ties.get(object)?.get(instance);
    const last = tie && this.world.has(tie.body) && tie.placement.pattern === pattern ? tie : undefined;
    if (last?.placement.map.every((entry, i) => entry === map[i])) return { placement, tie };
    const collider = colliderAt(placement, last?.placement);
    if (collider.shape === last?.body.shape) return { placement, tie, collider };
    return { placement, tie, collider, traits: naming(object, () => this.traitsOf(object)) };
  }

  private traitsOf(object: Mesh): Traits {
    const name = 'the result of options.traits';
    const { fixed, layer, mask } = readObject(this.traits?.(object) ?? {}, name, '{ fixed }', 'INVALID_ARGUMENT');
    checkTraits({ fixed, layer, mask }, name, 'INVALID_ARGUMENT');
    return { fixed, layer, mask };
  }

  private keepOnly(kept: Set<Tie | undefined>): void {
    for (const [object, ties] of this.ties) {
      for (const [instance, tie] of ties) {
        if (kept.has(tie)) continue;
        if (this.world.has(tie.body)) this.world.remove(tie.body);
        ties.delete(instance);
      }
      if (ties.size === 0) this.ties.delete(object);
    }
  }
}

/**
 * Gives a world a body for each collider of a tree, with `{ object, instance }` as its `data`. Call `update` on the
 * result after the tree has changed, such as once a frame. The world's other bodies are left alone.
 */
export function linkScene(world: World<unknown>, root: Object3D, options: LinkOptions = {}): SceneLink {
  if (!(world instanceof World)) refuse('INVALID_ARGUMENT', 'world', "a World from 'osculate'", world);
  const link = new Link(world as World<ObjectSource>, root, options);
  link.update();
  return link;
}
