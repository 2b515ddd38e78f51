import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './cli.js';

/** The fenced code blocks of one language in a file of the project. */
export function codeBlocks(file, language) {
  const text = readFileSync(join(ROOT, file), 'utf8');
  return [...text.matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map((match) => match[1]);
}

export const commandsIn = (file) => codeBlocks(file, 'sh').flatMap((block) => block.trim().split('\n'));
