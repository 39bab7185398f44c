// Loads and looks up the edition editor's translated strings: a language file's [editor] table.

import { fetchPacked } from "../fetch-gzipped.js";
import { fillGaps } from "../words.js";

let language;

export async function loadWords() {
  const code = document.documentElement.lang;
  if (language?.code === code) return;
  language = await fetchPacked(new URL(`words-${code}.bin`, import.meta.url));
}

export const word = (id, ...gaps) => fillGaps(language.editor[id], gaps);

// Translates a setting's value as an edition file spells it, such as "last one left".
export const keyword = (text) => language.editor[`keyword_${text.replaceAll(" ", "_")}`] ?? text;

// Translates a built-in edition's English name for a colour, fee or event, as the unit does.
export const term = (name) => (Object.hasOwn(language.terms, name) ? language.terms[name] : name);
