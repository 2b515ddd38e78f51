import { distanceBetween, type Point } from '../../geometry/index.js';
import { alongCurve, between } from './bezier.js';

/*
 * A stroke font. A stroke is a run of points, each a digit for x and a digit for y, on a grid that is
 * 6 tall from the cap line (0) to the baseline (6). Small letters start at 2. Spaces lift the pen.
 */
// prettier-ignore
const STROKES: Record<string, string> = {
  A: '060110304146 0343', B: '063645443303 033342413000 0006', C: '4130100105163645', D: '00063645413000',
  E: '40000646 0333', F: '400006 0333', G: '41301001051636454323', H: '0006 4046 0343', I: '0020 1016 0626',
  J: '204045361605', K: '0006 401303 1346', L: '000646', M: '0600234046', N: '06004640', O: '100105163645413010',
  P: '06003041423303', Q: '100105163645413010 2447', R: '06003041423303 2346', S: '413010010213334445361605',
  T: '0040 2026', U: '000516364540', V: '0002264240', W: '0006234640', X: '00014546 40410506', Y: '0001234140 2326',
  Z: '004041050646',
  a: '12324346 441405163645', b: '00063645433202', c: '421203051646', d: '40461605031242', e: '044443321203051636', f: '30201116 0232',
  g: '42473818 421203041545', h: '0006 02324346', i: '00 0206', j: '20 22271808', k: '0006 321404 1436', l: '000516',
  m: '0206 02324346 2226', n: '0206 02324346', o: '120305163645433212', p: '08023243453606', q: '48421203051646', r: '0206 03122232',
  s: '42120314344536 0636', t: '10152636 0232', u: '0205164642', v: '0203264342', w: '020516253645 4542 2324', x: '0246 4206',
  y: '02041545 42473818', z: '02420646', б: '4010010516364543320302', ф: '3038 120305165665635212',
  0: '100105163645413010 1432', 1: '011016 0626', 2: '01103041420646', 3: '01103041423323 334445361605',
  4: '300444 3036', 5: '400002324345361605', 6: '30100105163645443303', 7: '0040411516',
  8: '100102133342413010 1304051636454433', 9: '16364541301001021343',
  '.': '06', ',': '151607', ':': '02 05', ';': '12 151607', '!': '0004 06', '?': '01103041422324 26',
  '¡': '00 0206', '¿': '20 22230405163645', "'": '0001', '"': '0001 2021', '`': '0011', '-': '0333', '–': '0343',
  '—': '0363', _: '0747', '+': '0343 2125', '=': '0242 0444', '*': '0244 0442 2125', '×': '0145 0541', '/': '0630',
  '\\': '0036', '|': '0007', '(': '20020426', ')': '00222406', '[': '20000626', ']': '00202606',
  '{': '20111203141526', '}': '00111223141506', '<': '300336', '>': '003306', '^': '022042', '~': '0312344443',
  '#': '1016 3036 0242 0444', $: '4111021333443505 2027', '%': '0640 0010110100 3545463635',
  '&': '46120110212204051626 2644', '@': '46160501104051544424224244', '€': '502011152656 0232 0434',
  '£': '413020111506 0646 0333', '°': '1001122110', '«': '210325 513355', '»': '012305 315335', '·': '03',
  '№': '06003630 5060625250 5464', '♥': '360301102031405061 616336',
  Æ: '06011060 303666 0353', Œ: '601001051666 3036 3353', Ø: '100105163645413010 0640', Ł: '101646 0432',
  Đ: '10164655514010 0333', Þ: '0006 013142433404', ß: '06011030412344453626', Ĳ: '0006 50554636', Ŀ: '000646 33', '÷': '0343 21 25',
  Ħ: '1016 5056 1353 0161',
  Ŧ: '0040 2026 1333', Ŋ: '06004540 45473828', Ə: '011030414536160503 0343',
  Б: '4000063645443303', Г: '400006', Д: '07065657 1511204046 1506', Ж: '3036 00012343 06052343 60614323 66654323',
  З: '01103041423313 334445361605', И: '00064046', Л: '061511204046', П: '06004046', У: '00021343 4045361605',
  Ф: '3036 110204155564625111', Ц: '00065657 4046', Ч: '00021343 4046', Ш: '00066660 3036',
  Щ: '00067677 3036 6066', Ъ: '0010164655544313', Ы: '00062635342303 5056', Ь: '00063645443303',
  Э: '0110304145361605 1343', Ю: '0006 0323 302125364655514030', Я: '46401001021343 2306',
  Є: '4130100105163645 0333', Ґ: '06014140', Ђ: '0040 1016 134354554636', Ћ: '0040 1016 13435456',
  Љ: '0615112030365665645333', Њ: '0006 0353 303656656453', Џ: '00064640 2627',
};

/** Strokes for large letters, replacing those with square bowls or with diagonals bent to suit few pixels. */
// prettier-ignore
const LARGE_STROKES: Record<string, string> = {
  A: '062046 1434', K: '0006 4004 1346', M: '0600244046', V: '002640', W: '0016223640', X: '0046 4006', Y: '002340 2326',
  Z: '00400646', 7: '004016', 0: '100105163645413010 23', Ж: '3036 002343 0623 6043 6643',
  a: '12324346 44140516263645', b: '0006 041232434536160504', d: '4046 443212030516364544', e: '044443321203051636',
  g: '42473818 433212030415354443', h: '0006 0412324346', k: '0006 3205 1436', m: '0206 0312222326 23324346',
  n: '0206 0412324346', p: '0208 041232434536160504', q: '4248 443212030516364544', r: '0206 04122232',
  s: '32120314344536 3606', u: '0205163644 4246', v: '022642', w: '0216233642', y: '0226 421808',
};

/** Pairs of characters: the first is drawn with the glyph of the second. */
const LOOKALIKES = 'АAВBЕEКKМMНHОOРPСCТTХXІIЈJЅSÐĐẞßӘƏаaеeоoрpсcуyхxіiјjѕs‘\'’\'“"”"„"−-‐-❤♥';

/**
 * Combining marks, 2 units wide. Upper marks fill the 2 units above the cap line, and lower ones start at the baseline.
 */
// prettier-ignore
const MARKS_ABOVE: Record<string, string> = {
  '\u0300': '0011', '\u0301': '1120', '\u0302': '011021', '\u0303': '01102130', '\u0304': '0121', '\u0306': '00011121 2120',
  '\u0307': '11', '\u0308': '01 21', '\u0309': '10202111', '\u030a': '1001122110', '\u030b': '0110 2130', '\u030c': '001120',
  '\u031b': '334241',
};
const MARKS_BELOW: Record<string, string> = {
  '\u0323': '12',
  '\u0326': '1203',
  '\u0327': '10211202',
  '\u0328': '302132',
};

export const CAP_HEIGHT = 6;
/** Maps the rows of a capital to those of a small capital, for lower-case letters with no glyph of their own. */
const SMALL_ROWS = [2, 3, 3, 4, 5, 5, 6, 7, 8];

export interface Glyph {
  /** y is 0 on the cap line. */
  strokes: Point[][];
  width: number;
}

const parse = (code: string): Point[][] =>
  code.split(' ').map((stroke) => stroke.match(/../g)!.map(([x, y]) => ({ x: Number(x), y: Number(y) })));

const moved = (strokes: Point[][], move: (point: Point) => Point) => strokes.map((stroke) => stroke.map(move));
const widthOf = (strokes: Point[][]) => Math.max(...strokes.flat().map(({ x }) => x));

/** Turns each bend of less than 66 degrees into a parabola. Sharper ones are corners. */
function rounded(stroke: Point[]): Point[] {
  const last = stroke.length - 1;
  const isClosed = last > 1 && distanceBetween(stroke[0], stroke[last]) === 0;
  return stroke.flatMap((point, at) => {
    const before = stroke[isClosed && at === 0 ? last - 1 : at - 1];
    const after = stroke[isClosed && at === last ? 1 : at + 1];
    if (!before || !after) return point;
    const dot = (point.x - before.x) * (after.x - point.x) + (point.y - before.y) * (after.y - point.y);
    if (dot < 0.4 * distanceBetween(before, point) * distanceBetween(point, after)) return point;
    const [from, to] = [before, after].map((end) =>
      between(point, end, Math.min(0.5, 1.5 / distanceBetween(point, end))),
    );
    return [from, ...alongCurve([from, point, to])];
  });
}

/** The strokes for one letter with its accents, or undefined if the font lacks it. */
export function glyphFor(character: string, isLarge = false): Glyph | undefined {
  const [base, ...marks] = character.normalize('NFD');
  const named = (letter: string) => {
    const twin = LOOKALIKES.indexOf(letter);
    const name = twin >= 0 && twin % 2 === 0 ? LOOKALIKES[twin + 1] : letter;
    return Object.hasOwn(STROKES, name) ? (isLarge && LARGE_STROKES[name]) || STROKES[name] : undefined;
  };
  const [own, capital] = [named(base), named(base.toUpperCase())];
  if (!own && !capital) return undefined;
  const shape = own ? parse(own) : moved(parse(capital!), ({ x, y }) => ({ x, y: SMALL_ROWS[y] }));
  // An accent takes the place of the dot.
  const strokes = shape.slice(Number(/[ijіј]/.test(base) && marks.some((mark) => Object.hasOwn(MARKS_ABOVE, mark))));
  const top = Math.min(2, ...strokes.flat().map(({ y }) => y));
  const width = widthOf(strokes);
  let ceiling = top;
  for (const mark of marks) {
    const isBelow = Object.hasOwn(MARKS_BELOW, mark);
    if (!isBelow && !Object.hasOwn(MARKS_ABOVE, mark)) return undefined;
    const down = isBelow ? CAP_HEIGHT : (ceiling -= 3);
    const code = isBelow ? MARKS_BELOW[mark] : MARKS_ABOVE[mark];
    strokes.push(...moved(parse(code), ({ x, y }) => ({ x: x + Math.floor(width / 2) - 1, y: y + down })));
  }
  return { strokes: isLarge ? strokes.map(rounded) : strokes, width };
}
