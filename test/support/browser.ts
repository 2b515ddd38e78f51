import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';

/** A page in the machine's own Chromium, for as long as the test lasts. */
export async function openPage() {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  return browser.newPage({ viewport: { width: 1140, height: 760 } });
}
