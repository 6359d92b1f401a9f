// What a STEP file says of its products: their names, shapes, members and external files. It follows the CAx-IF's
// recommended practices for assemblies and for external references, which are common to AP203, AP214 and AP242.
import type { Entity } from '../entity.ts';
import type { Exchange } from '../exchange.ts';

/** The use of one product in another, and the relationship that places it there. */
export interface Usage {
  member: Entity;
  placement?: Entity;
}

export class Structure {
  /** The product definitions that are in no other. */
  readonly roots: Entity[];
  private readonly shapes = new Lists<Entity>();
  /** By the number of a representation, the product definition that it is the shape of. */
  private readonly owners = new Map<number, Entity>();
  private readonly related = new Lists<Entity>();
  private readonly usages = new Lists<Usage>();
  private readonly documents = new Lists<Entity>();
  private readonly locations = new Lists<string>();

  constructor(readonly file: Exchange) {
    this.readShapes();
    const placements = new Map(
      file.all(/^CONTEXT_DEPENDENT_SHAPE_REPRESENTATION$/).map((link) => [link.follow(1).ids(2)[0], link.follow(0)]),
    );
    const members = new Set<number>();
    for (const usage of file.all(/^NEXT_ASSEMBLY_USAGE_OCCURRENCE$/)) {
      this.usages.add(usage.follow(3).id, { member: usage.follow(4), placement: placements.get(usage.id) });
      members.add(usage.ids(4)[0]);
    }
    this.readRelationships(new Set(Array.from(placements.values(), ({ id }) => id)));
    this.readDocuments();
    const products = file.all(/^PRODUCT_DEFINITION(_WITH_ASSOCIATED_DOCUMENTS)?$/);
    for (const { id } of products) {
      for (const item of this.representationsOf(id).flatMap((shape) => this.itemsOf(shape, /MAPPED_ITEM/))) {
        const owner = this.ownerOf(item.follow(1).follow(1));
        if (owner && owner.id !== id) members.add(owner.id);
      }
    }
    this.roots = products.filter(({ id }) => !members.has(id));
  }

  /** A product's name, or else its part number. */
  nameOf(definition: Entity): string {
    const product = definition.follow(2).follow(2);
    return product.text(1) || product.text(0);
  }

  ownerOf(representation: Entity): Entity | undefined {
    return this.owners.get(representation.id);
  }

  usagesIn(product: number): Usage[] {
    return this.usages.of(product);
  }

  /** Of a product or of a representation. Many programs keep the solids in a second one, related to the first. */
  representationsOf(id: number): Entity[] {
    const first = /^PRODUCT_DEFINITION/.test(this.file.typeOf(id)) ? this.shapes.of(id) : [this.file.get(id)];
    const found = new Map(first.map((shape) => [shape.id, shape]));
    for (const shape of found.values()) {
      for (const other of this.related.of(shape.id)) {
        const isBorrowed = this.owners.has(other.id) && !this.owners.has(shape.id);
        if (!found.has(other.id) && !isBorrowed) found.set(other.id, other);
      }
    }
    return [...found.values()];
  }

  itemsOf(representation: Entity, type: RegExp): Entity[] {
    const ids = representation.as('REPRESENTATION').ids(1);
    return ids.filter((id) => type.test(this.file.typeOf(id))).map((id) => this.file.get(id));
  }

  /** For each document that is attached to a product or to its shape, what may be the name of its file. */
  filesOf(product: number): string[][] {
    const holders = [product, ...this.shapes.of(product).map(({ id }) => id)];
    const documents = new Map(holders.flatMap((id) => this.documents.of(id)).map((entry) => [entry.id, entry]));
    return Array.from(documents.values(), (entry) =>
      [...this.locations.of(entry.id), entry.text(0), entry.text(1)].filter(Boolean),
    );
  }

  private readShapes(): void {
    for (const link of this.file.all(/^SHAPE_DEFINITION_REPRESENTATION$/)) {
      const [subject, shape] = [link.follow(0).optional(2), link.optional(1)];
      // Older programs attach each body to an aspect of the product's shape.
      const product = subject?.type === 'SHAPE_ASPECT' ? subject.follow(2).optional(2) : subject;
      if (!shape || !product?.type.startsWith('PRODUCT_DEFINITION')) continue;
      this.shapes.add(product.id, shape);
      this.owners.set(shape.id, product);
    }
  }

  private readRelationships(placements: Set<number>): void {
    for (const link of this.file.all(/^SHAPE_REPRESENTATION_RELATIONSHIP$/)) {
      const [one, other] = [link.optional(2), link.optional(3)];
      if (!one || !other || placements.has(link.id)) continue;
      this.related.add(one.id, other);
      this.related.add(other.id, one);
    }
  }

  private readDocuments(): void {
    const { file, documents } = this;
    for (const link of file.all(/^(APPLIED_DOCUMENT|CC_DESIGN_SPECIFICATION)_REFERENCE$/)) {
      const document = link.follow(0);
      for (const id of link.ids(2)) documents.add(id, document);
    }
    for (const product of file.all(/^PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS$/)) {
      for (const document of product.list(4)) documents.add(product.id, document);
    }
    for (const link of file.all(/^PROPERTY_DEFINITION_REPRESENTATION$/)) {
      const [subject] = link.follow(0).ids(2);
      if (file.has(subject) && file.typeOf(subject) === 'DOCUMENT_FILE')
        documents.add(link.ids(1)[0], file.get(subject));
    }
    for (const link of file.all(/^APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT$/)) {
      for (const id of link.ids(3))
        for (const name of [link.text(0), link.follow(2).text(0)]) this.locations.add(id, name);
    }
  }
}

/** A list for each entity's number. */
class Lists<T> {
  private readonly lists = new Map<number, T[]>();

  add(id: number, item: T): void {
    if (!this.lists.get(id)?.push(item)) this.lists.set(id, [item]);
  }

  of(id: number): T[] {
    return this.lists.get(id) ?? [];
  }
}
