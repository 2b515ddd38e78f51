import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The rooms of `src/core/`, and which others each may import: all of their names, or only those listed. */
const ROOMS = {
  geometry: {},
  raster: { geometry: true },
  maps: { geometry: true, raster: true },
  visibility: { geometry: true, maps: true },
  paths: { geometry: true, maps: true, visibility: true },
  light: {
    geometry: true,
    maps: true,
    visibility: true,
    raster: ['checkColor', 'toLinear'],
  },
  survey: { geometry: true, maps: true, visibility: true, light: true, paths: true },
  fire: { geometry: true, raster: true },
  game: { geometry: true, raster: true, maps: true, visibility: true, paths: true, light: true, fire: true },
  render: { geometry: true, raster: true, visibility: true, light: true, game: true },
  hearth: { geometry: true, raster: true, maps: true, visibility: true, light: true, fire: true, render: true },
};
const roomNames = Object.keys(ROOMS);

const forbid = (folders, message) => ({ regex: `(^|/)\\.\\./(core/)?(${folders.join('|')})/`, message });
const ONLY_INDEX = {
  regex: `(^|/)\\.\\./(core/)?(${roomNames.join('|')})/(?!index\\.js$)`,
  message: "Import a room's index.js.",
};

/** Imports run one way: cli → runtime → scenes, encode → core. A pure layer has no I/O and no clock. */
function layer(files, above, { pure = false, patterns = [] } = {}) {
  const all = [ONLY_INDEX, forbid(above, 'That layer is above this one.'), ...patterns];
  if (pure) all.push({ regex: '^node:', message: 'This layer does no I/O.' });
  const impure = pure ? ['process', 'Buffer', 'Date', 'setTimeout', 'setInterval', 'console', 'performance'] : [];
  return {
    files: [`src/${files}`],
    rules: {
      'no-restricted-imports': ['error', { patterns: all }],
      'no-restricted-globals': ['error', ...impure],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random', message: 'Use the seeded Random.' }],
    },
  };
}

function room(own, uses) {
  const patterns = roomNames
    .filter((name) => name !== own && uses[name] !== true)
    .map((name) => ({
      ...forbid([name], 'See the rooms in docs/architecture.md.'),
      ...(uses[name] && { allowImportNames: uses[name] }),
    }));
  return layer(`core/${own}/**`, ['scenes', 'encode', 'runtime', 'cli'], { pure: true, patterns });
}

export default defineConfig(
  { ignores: ['dist'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { 'no-control-regex': 'off', eqeqeq: 'error', curly: ['error', 'multi-line'] },
  },
  {
    files: ['examples/**/*.js'],
    ignores: ['examples/{burn,dungeon}.js'],
    languageOptions: { globals: globals.browser },
  },
  { files: ['bin/**'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['test/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  ...roomNames.map((name) => room(name, ROOMS[name])),
  layer('core/*.ts', ['scenes', 'encode', 'runtime', 'cli'], {
    pure: true,
    patterns: [{ regex: '^\\./\\w+/', message: 'What all rooms share may use none of them.' }],
  }),
  layer('scenes/**', ['encode', 'runtime', 'cli'], { pure: true }),
  layer('encode/**', ['scenes', 'runtime', 'cli']),
  layer('runtime/**', ['cli']),
  layer('webgl/**', ['core', 'scenes', 'encode', 'runtime', 'cli'], {
    pure: true,
    patterns: [{ regex: '^\\.\\./index', allowTypeImports: true, message: 'Import only types from the library.' }],
  }),
  {
    files: ['src/**'],
    ignores: ['src/core/{visibility,paths}/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: [
            'ImportSpecifier[imported.name=/^(World|Mesh)$/]',
            'MemberExpression[property.name="world"]',
            'ObjectPattern > Property[key.name="world"]',
          ].join(),
          message: 'World is private to visibility/ and paths/. Use a Visibility.',
        },
      ],
    },
  },
  { files: ['src/cli/**'], rules: { 'no-restricted-imports': ['error', { patterns: [ONLY_INDEX] }] } },
);
