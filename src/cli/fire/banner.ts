import { decodeText } from '../../core/text.js';
import { InputError } from '../../index.js';
import { parseBanner } from '../../runtime/banner-text.js';
import { readInput } from '../../runtime/files.js';
import { BannerScene, roomFor } from '../../scenes/banner.js';
import { withFileName } from '../messages.js';
import { MAX_CELLS } from '../output-options.js';
import type { Content } from './source.js';

export async function bannerContent(name: string): Promise<Content> {
  const text = decodeText(await readInput(name));
  if (text.includes('\0')) {
    throw new InputError('the banner is not text; save it as UTF-8 or, to burn an image, use --mask');
  }
  const banner = withFileName(name, () => parseBanner(text));
  const room = roomFor(banner);
  return {
    inputs: [name],
    hasLetters: true,
    fileCells: MAX_CELLS,
    inlineRows: room.height,
    extentIn: (_, { cell }) => ({ width: room.width * cell.width, height: room.height * cell.height }),
    sceneFor(settings, target) {
      const { width, height } = target.view.layout.cells;
      if (banner.width <= width && banner.height <= height) return new BannerScene(banner, settings);
      throw new InputError(
        `the banner takes ${banner.width}x${banner.height} cells, and there are ${width}x${height}; shorten it, or make room`,
      );
    },
  };
}
