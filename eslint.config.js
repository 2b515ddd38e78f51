import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Imports run one way: cli → runtime → scenes, encode → core. */
function layer(name, forbidden, { pure = false } = {}) {
  const patterns = [{ regex: `/(${forbidden.join('|')})/`, message: `${name} may not import from that layer.` }];
  if (pure) patterns.push({ regex: '^node:', message: `${name} does no I/O.` });
  const impure = pure ? ['process', 'Buffer', 'Date', 'setTimeout', 'setInterval', 'console', 'performance'] : [];
  return {
    files: [`src/${name}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', ...impure],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random', message: 'Use the seeded Random.' }],
    },
  };
}

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { 'no-control-regex': 'off', eqeqeq: 'error', curly: ['error', 'multi-line'] },
  },
  { files: ['examples/playground.js'], languageOptions: { globals: globals.browser } },
  { files: ['bin/**'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  layer('core', ['scenes', 'encode', 'runtime', 'cli'], { pure: true }),
  layer('scenes', ['encode', 'runtime', 'cli'], { pure: true }),
  layer('encode', ['scenes', 'runtime', 'cli']),
  layer('runtime', ['cli']),
);
