import { textFits } from '../../core/fire/index.js';
import { clamp } from '../../core/math.js';
import { decodeText } from '../../core/text.js';
import { InputError, textSource, type TextOptions } from '../../index.js';
import { readInput } from '../../runtime/files.js';
import { stageOf } from '../../runtime/view.js';
import { Title } from '../../scenes/title.js';
import type { Target } from '../target.js';
import { findFont } from './find-font.js';
import { readFont } from './font.js';
import type { RoomContent } from './room.js';
import { sourceContent, type Content } from './source.js';

/** What `--text` and `--font` give. */
export interface Words extends TextOptions {
  text: string;
  inputs: string[];
}

export async function readWords(given: string, fontName: string | undefined): Promise<Words> {
  const text = given === '-' ? decodeText(await readInput('-')).trim() : given.replaceAll('\\n', '\n');
  const inputs = given === '-' ? [given] : [];
  if (fontName === undefined) return { text, inputs };
  const face = findFont(fontName);
  return { text, font: await readFont(face), inputs: [...inputs, face.file] };
}

export function textContent({ text, font, inputs }: Words): Content {
  const lines = text.split('\n');
  const longest = Math.max(...lines.map(({ length }) => length));
  const content = sourceContent(
    textSource(text, { font }),
    inputs,
    clamp((longest + 1) / (2 * lines.length + 1), 1, 4),
  );
  return {
    ...content,
    sceneFor(settings, target) {
      if (textFits(text, target.view.layout.pixels, { font })) return content.sceneFor(settings, target);
      throw unreadableIn(target);
    },
  };
}

/** A room with words over it. */
export function titledContent(room: RoomContent, { text, font, inputs }: Words): Content {
  const title = new Title(text, { font });
  return {
    ...room,
    inputs: [...room.inputs, ...inputs],
    sceneFor(settings, target) {
      if (title.fits(stageOf(target.view))) return room.sceneFor(settings, target, title);
      throw unreadableIn(target);
    },
  };
}

function unreadableIn({ view }: Target): InputError {
  const { width, height } = view.layout.isExact ? view.layout.pixels : view.layout.cells;
  return new InputError(`the text cannot be read at ${width}x${height}; shorten it, or make the picture larger`);
}
