import { isCoordinate } from '../../../core/checks.ts';
import { describe } from '../../../core/errors.ts';
import { CUT_OFF, checkLimit } from '../../model/faults.ts';
import { type Model, modelOfPoints, partAtOrigin, VertexPool } from '../../model/model.ts';
import { Polygons } from '../../model/polygons.ts';
import { Scanner } from '../scanner.ts';
import { asciiCompatible } from '../text.ts';
import { type Element, type Property, readHeader } from './header.ts';
import { binaryValues, textValues } from './values.ts';

export function readPLY(bytes: Uint8Array): Model {
  const scanner = new Scanner(asciiCompatible(bytes));
  const { encoding, elements } = readHeader(scanner);
  const warnings: string[] = [];
  const isText = encoding === 'ascii';
  const values = isText ? textValues(scanner, warnings) : binaryValues(scanner, encoding === 'binary_little_endian');
  // Counts that the bytes cannot hold are refused before anything is allocated for them.
  let left = scanner.bytes.length - scanner.offset;
  for (const { name, count, properties, offset } of elements) {
    left -= count * properties.reduce((sum, { type, lengthType }) => sum + (isText ? 1 : (lengthType ?? type).size), 0);
    if (left < 0) scanner.fail(`${count} of ${describe(name)} are more than the file can hold. ${CUT_OFF}`, offset);
  }
  const points = elements.find(({ name }) => name === 'vertex') ?? scanner.fail('there is no "vertex" element.');
  checkLimit('vertices', points.count);
  const find = ({ name, properties, offset }: Element, names: string[], isList: boolean): Property =>
    properties.find((property) => names.includes(property.name) && !!property.lengthType === isList) ??
    scanner.fail(`the element "${name}" has no property "${names[0]}".`, offset);
  const axes = ['x', 'y', 'z'].map((name) => find(points, [name], false));
  const lists = elements
    .filter(({ name, count }) => count > 0 && ['face', 'tristrips'].includes(name))
    .map((element) => find(element, ['vertex_indices', 'vertex_index'], true));
  const isCloud = lists.length === 0;
  const vertices = new Float64Array(3 * points.count);
  const faces = new Polygons();

  const lengthOf = ({ lengthType }: Property): number => {
    const length = lengthType ? values.read(lengthType) : 1;
    return Number.isInteger(length) && length >= 0 ? length : values.fail(`a list cannot have ${length} items.`);
  };
  const pushCorner = (index: number): void => {
    if (Number.isInteger(index) && index >= 0 && index < points.count) faces.corners.push(index);
    else values.fail(`vertex index ${index} is out of range: there are ${points.count}, counted from 0.`);
  };
  const readCoordinate = (property: Property, vertex: number): void => {
    const coordinate = values.read(property.type, isCloud);
    if (!isCloud && !isCoordinate(coordinate)) values.fail(`vertex ${vertex} has the coordinate ${coordinate}.`);
    vertices[3 * vertex + axes.indexOf(property)] = coordinate;
  };
  const readPolygon = (list: Property, face: number): void => {
    const length = lengthOf(list);
    if (length < 3) values.fail(`face ${face} has ${length} vertices, and needs three or more.`);
    for (let i = 0; i < length; i++) pushCorner(values.read(list.type));
    faces.close();
  };
  /** Triangle strips, with -1 between one and the next. */
  const readStrips = (list: Property): void => {
    let [older, newer, inStrip] = [0, 0, 0];
    for (let i = lengthOf(list); i > 0; i--) {
      const index = values.read(list.type);
      inStrip = index === -1 ? 0 : inStrip + 1;
      if (inStrip >= 3) {
        for (const corner of inStrip % 2 ? [older, newer, index] : [newer, older, index]) pushCorner(corner);
        faces.close();
      }
      [older, newer] = [newer, index];
    }
  };
  const skip = (property: Property): void => {
    for (let i = lengthOf(property); i > 0; i--) values.skip(property.type);
  };

  for (const { name, count, properties } of elements) {
    const readList = name === 'face' ? readPolygon : readStrips;
    const readers = properties.map((each) =>
      axes.includes(each) ? readCoordinate : lists.includes(each) ? readList : skip,
    );
    for (let record = 0; record < count && readers.length > 0; record++) {
      if (isText) scanner.nextWord();
      for (let i = 0; i < readers.length; i++) readers[i](properties[i], record);
      values.endRecord?.();
    }
  }
  if (!values.isFinished()) values.fail('there is more data than the header counts. Export the file again.');
  if (isCloud) return modelOfPoints(vertices, warnings);
  const parts =
    faces.count > 0 ? [partAtOrigin('', new VertexPool(vertices).extract(faces.triangulate(vertices)))] : [];
  return { parts, unit: null, warnings };
}
