// Parses and prepares one map in a fresh process, as a user's first call would, and prints the cost.
import { readFileSync } from 'node:fs';
import { Visibility, parseMap } from '../dist/index.js';

const text = readFileSync(process.argv[2], 'utf8');
const start = performance.now();
const map = parseMap(text);
new Visibility(map);
const milliseconds = performance.now() - start;
console.log(
  JSON.stringify({ milliseconds, segments: map.segments.length / 4, megabytes: process.resourceUsage().maxRSS / 1024 }),
);
