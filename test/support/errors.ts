import { OsculateError } from 'osculate';
import { OsculateError as UnbundledError } from '../../build/core/errors.js';

/** The package and the unbundled modules, which tests of internals import, each have their own class. */
export const isRefusal = (error) => error instanceof OsculateError || error instanceof UnbundledError;
