// One process of the pair race. Its arguments are a library's name and, for Coal, which path to take.
import { serve } from '../harness/race.ts';
import { loadEntrant } from './entrants.ts';
import { createHeat } from './heat.ts';
import { type CoalPath, startCoal } from './libraries/coal.ts';
import { loadWorkloads } from './scenes.ts';

const [name, path] = process.argv.slice(2);
const entrant = name === 'Coal' ? startCoal(path as CoalPath) : await loadEntrant(name);
const workloads = loadWorkloads();
serve((row) => createHeat(entrant, workloads[row]));
