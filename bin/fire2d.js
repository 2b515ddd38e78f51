#!/usr/bin/env node
// CommonJS, because Node's loader for ES modules would add a fifth to the start-up time.
if (require('node:fs').existsSync(`${__dirname}/../dist/cli/main.cjs`)) require('../dist/cli/main.cjs');
else {
  console.error('fire2d: this clone is not built yet; run "npm install" in it first');
  process.exitCode = 1;
}
