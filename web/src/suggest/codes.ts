import { codeKey } from '../catalog/sections';

/** The codes in a typed or pasted list, once each. A space parts two codes where a number meets the next subject. */
export function codesIn(text: string): string[] {
  const codes = text.split(/[,;\n\t]|(?<=\d\p{L}?) +(?=\p{L}{2})/u).map((code) => code.trim());
  const byKey = new Map(codes.map((code) => [codeKey(code), code]));
  byKey.delete('');
  return [...byKey.values()];
}
