export { shapeFromJSON } from './json.ts';
