export const STYLE_NAMES = ['fluid', 'flame', 'classic', 'doom'] as const;
export type StyleName = (typeof STYLE_NAMES)[number];
