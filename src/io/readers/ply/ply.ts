import { isCoordinate } from '../../../base/checks.ts';
import { describe } from '../../../base/errors.ts';
import { CUT_OFF, checkLimit } from '../../model/faults.ts';
import { type Model, partAtOrigin, VertexPool } from '../../model/model.ts';
import { Polygons } from '../../model/polygons.ts';
import type { NumberType } from '../numbers.ts';
import { Scanner } from '../scanner.ts';
import { asciiCompatible } from '../text.ts';
import { type Element, type Property, readHeader } from './header.ts';
import { binaryValues, textValues, type Values } from './values.ts';

const AXES = ['x', 'y', 'z'];

export function readPLY(bytes: Uint8Array): Model {
  const scanner = new Scanner(asciiCompatible(bytes));
  const { encoding, elements } = readHeader(scanner);
  const warnings: string[] = [];
  const values =
    encoding === 'ascii'
      ? textValues(scanner, warnings)
      : binaryValues(scanner.bytes, scanner.offset, encoding === 'binary_little_endian');
  checkCounts(elements, values, scanner);

  const vertexElement = elements.find(({ name }) => name === 'vertex') ?? scanner.fail('there is no "vertex" element.');
  checkLimit('vertices', vertexElement.count);
  const body = new Body(values, scanner, vertexElement.count);
  for (const element of elements) {
    if (element === vertexElement) body.readVertices(element);
    else if (element.count > 0 && ['face', 'tristrips'].includes(element.name)) body.readFaces(element);
    else body.readRecords(element, () => null);
  }
  if (!values.isFinished()) values.fail('there is more data than the header counts. Export the file again.');

  const { vertices, faces } = body;
  const parts =
    faces.count > 0 ? [partAtOrigin('', new VertexPool(vertices).extract(faces.triangulate(vertices)))] : [];
  return { parts, unit: null, warnings };
}

/** Refuses counts that the bytes cannot hold, before anything is allocated for them. */
function checkCounts(elements: Element[], values: Values, scanner: Scanner): void {
  let left = values.remaining();
  for (const { name, count, properties, offset } of elements) {
    left -= count * properties.reduce((sum, { type, lengthType }) => sum + values.leastSize(lengthType ?? type), 0);
    if (left < 0) scanner.fail(`${count} of ${describe(name)} are more than the file can hold. ${CUT_OFF}`, offset);
  }
}

/** Reads one property of the record with the given number. */
type PropertyReader = (record: number) => void;

class Body {
  readonly vertices: Float64Array;
  readonly faces = new Polygons();

  constructor(
    private readonly values: Values,
    private readonly header: Scanner,
    private readonly vertexCount: number,
  ) {
    this.vertices = new Float64Array(3 * vertexCount);
  }

  /** `readerOf` returns null for a property that is to be skipped. */
  readRecords({ count, properties }: Element, readerOf: (property: Property) => PropertyReader | null): void {
    const readers = properties.map((property) => readerOf(property) ?? ((): void => this.skip(property)));
    for (let record = 0; record < count && readers.length > 0; record++) {
      this.values.startRecord();
      for (const read of readers) read(record);
      this.values.endRecord();
    }
  }

  readVertices(element: Element): void {
    const axes = AXES.map((name) => this.find(element, [name], false));
    this.readRecords(element, (property) => {
      const axis = axes.indexOf(property);
      if (axis < 0) return null;
      return (vertex) => {
        const coordinate = this.values.read(property.type);
        if (!isCoordinate(coordinate)) this.values.fail(`vertex ${vertex} has the coordinate ${coordinate}.`);
        this.vertices[3 * vertex + axis] = coordinate;
      };
    });
  }

  readFaces(element: Element): void {
    const list = this.find(element, ['vertex_indices', 'vertex_index'], true);
    const read: PropertyReader =
      element.name === 'face' ? (face) => this.readPolygon(list, face) : () => this.readStrips(list);
    this.readRecords(element, (property) => (property === list ? read : null));
  }

  private find({ name, properties, offset }: Element, names: string[], isList: boolean): Property {
    const found = properties.find((property) => names.includes(property.name) && !!property.lengthType === isList);
    return found ?? this.header.fail(`the element "${name}" has no property "${names[0]}".`, offset);
  }

  private skip({ type, lengthType }: Property): void {
    for (let left = this.lengthOf(lengthType); left > 0; left--) this.values.skip(type);
  }

  private lengthOf(lengthType: NumberType | null): number {
    const length = lengthType ? this.values.read(lengthType) : 1;
    if (!Number.isInteger(length) || length < 0) this.values.fail(`a list cannot have ${length} items.`);
    return length;
  }

  private pushCorner(index: number): void {
    if (!(Number.isInteger(index) && index >= 0 && index < this.vertexCount)) {
      this.values.fail(`vertex index ${index} is out of range: there are ${this.vertexCount}, counted from 0.`);
    }
    this.faces.corners.push(index);
  }

  private readPolygon({ type, lengthType }: Property, face: number): void {
    const length = this.lengthOf(lengthType);
    if (length < 3) this.values.fail(`face ${face} has ${length} vertices, and needs three or more.`);
    for (let i = 0; i < length; i++) this.pushCorner(this.values.read(type));
    this.faces.close();
  }

  /** Triangle strips, with -1 between one and the next. */
  private readStrips({ type, lengthType }: Property): void {
    let [older, newer, inStrip] = [0, 0, 0];
    for (let left = this.lengthOf(lengthType); left > 0; left--) {
      const index = this.values.read(type);
      inStrip = index === -1 ? 0 : inStrip + 1;
      if (inStrip >= 3) {
        for (const corner of inStrip % 2 ? [older, newer, index] : [newer, older, index]) this.pushCorner(corner);
        this.faces.close();
      }
      [older, newer] = [newer, index];
    }
  }
}
