import { InputError, parseMap } from '../../dist/index.js';

/** Of files that are opened together, the map is the one that matches the earliest of these. */
const NAME_RANKS = [
  /\.(tmx|tmj|ldtk|\w*vtt)$/i,
  /\.json$/i,
  /(?<!\.(tsx|tsj|tx|tj|ldtkl|png|pgm|jpe?g|gif|webp|bmp))$/i,
  /\.(tsx|tsj|tx|tj|ldtkl)$/i,
  /\.(png|pgm)$/i,
  /$/,
];
const rankOf = ({ name }) => NAME_RANKS.findIndex((pattern) => pattern.test(name));
/** Tiled also saves these as .json. */
const isTilesetOrTemplate = (bytes) => /"type"\s*:\s*"(tileset|template)"/.test(new TextDecoder().decode(bytes));
const nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

async function decodeArt({ base64 }) {
  try {
    const bitmap = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
    const sheet = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    sheet.drawImage(bitmap, 0, 0);
    return sheet.getImageData(0, 0, bitmap.width, bitmap.height);
  } catch {
    throw new InputError('its image is damaged; export the map again');
  }
}

/** Opens maps from the file control and from drops. Returns a function that opens a list of files. */
export function listenToFiles({ onMap, report, say }) {
  const [picker, reading] = ['file', 'reading'].map((id) => document.getElementById(id));
  let latest;

  async function open(files, options = {}) {
    const ranked = files.toSorted((a, b) => rankOf(a) - rankOf(b));
    let [main] = ranked;
    if (!main) return;
    const request = (latest = { files });
    report('');
    say(`Loading ${main.name}…`);
    try {
      const read = async (file) => [file.name, new Uint8Array(await file.arrayBuffer())];
      const contents = new Map(await Promise.all(files.map(read)));
      const mayBeMap = ({ name }) => /\.json$/i.test(name) && !isTilesetOrTemplate(contents.get(name));
      if (files.length > 1 && /\.json$/i.test(main.name)) main = ranked.find(mayBeMap) ?? main;
      await nextPaint();
      const readFile = (path) => contents.get(path.split(/[\\/]/).at(-1));
      const map = parseMap(contents.get(main.name), { ...options, readFile });
      const art = map.art && (await decodeArt(map.art));
      if (request !== latest) return;
      reading.hidden = true;
      onMap(map, art, main.name);
    } catch (error) {
      if (request !== latest) return;
      // An error names the options of `parseMap` in backticks, and the form has a field for each.
      const message = error.message.replace(/`(walls|layer|level)`/g, 'the “$1” field');
      reading.hidden = message === error.message && Object.keys(options).length === 0;
      if (!reading.hidden) reading.scrollIntoView({ block: 'nearest' });
      say();
      report(`Cannot open ${main.name}: ${message}`);
    }
  }

  function openAfresh(files) {
    reading.reset();
    return open([...files]);
  }

  document.getElementById('open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    openAfresh(picker.files);
    // Otherwise the same file could not be chosen again.
    picker.value = '';
  });
  reading.addEventListener('submit', (event) => {
    event.preventDefault();
    open(latest.files, Object.fromEntries([...new FormData(reading)].filter(([, value]) => value !== '')));
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    openAfresh(event.dataTransfer.files);
  });
  return openAfresh;
}
