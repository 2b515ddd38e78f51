#!/usr/bin/env node
// CommonJS, because Node's loader for ES modules would add a fifth to the start-up time.
require('../dist/cli/main.cjs');
