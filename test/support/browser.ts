import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';

const UNWANTED_FEATURES = [
  // Each window would load the address bar's menus, which takes longer than a test's own page.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup',
  // This list replaces Playwright's, so it repeats the features that hold back input or use the network.
  'PaintHolding,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying',
].join();

/** The machine's own Chromium. Its software GPU is slow, so only a page that needs WebGL gets it. */
function launch({ webgl = false } = {}) {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  const gpu = webgl ? [] : ['--disable-gpu', '--disable-software-rasterizer'];
  return chromium.launch({ executablePath, args: [...gpu, `--disable-features=${UNWANTED_FEATURES}`] });
}

/** Call it outside a test. Returns a way to open a fresh page for one test, in a browser that the suite shares. */
export function sharedBrowser(features = {}) {
  let launched;
  afterAll(async () => (await launched)?.close());
  return async (options = {}) => {
    const browser = await (launched ??= launch(features));
    const page = await browser.newPage({ viewport: { width: 1140, height: 760 }, ...options });
    onTestFinished(() => page.close());
    return page;
  };
}
