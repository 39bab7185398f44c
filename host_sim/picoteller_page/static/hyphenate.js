// Hyphenates long words by a few simple rules. CSS cannot do the job: many browsers have no
// hyphenation dictionary, and a property's name need not be in the page's language.

import { html } from "./dom.js";

const LONG_WORD = /(\p{L}{9,})/u;
const LONGEST_STEM = 13; // If the front part of a compound is longer than this, it is split too.
const LONGEST_UNBROKEN = 10; // A word up to this length is left whole, unless it is a compound.
const SHORTEST_PIECE = 3;
// A compound word breaks best between its parts. These are common German and Dutch last parts.
const LAST_PART =
  /(stra(ß|ss)e|straat|bahnhof|platz|plein|allee|gasse|singel|werk|weg|station|bedrijf|steuer|geb[üu]hr|belasting|reparatur(en)?|arbeiten|kosten|regeln?)$/iu;
// Other words break before the last consonant between two vowels. Groups like "sch" count as one.
const VOWEL = "aeiouyäöüàáâèéêëìíîïòóôùúûąęаеёиоуыэюя";
const ONSET = `sch|[cpt]h|ck|qu|[bcfgp][lr]|[dt]r|[cdrs]z|[^${VOWEL}ьъй]`;
const BEFORE_SYLLABLE = new RegExp(`[${VOWEL}][^${VOWEL}]*?(?=(?:${ONSET})[${VOWEL}])`, "giu");

function syllables(word) {
  const joint = word.search(LAST_PART);
  if (joint >= SHORTEST_PIECE) {
    const stem = word.slice(0, joint);
    return [...(joint > LONGEST_STEM ? syllables(stem) : [stem]), word.slice(joint)];
  }
  if (word.length <= LONGEST_UNBROKEN) return [word];
  const pieces = [];
  let start = 0;
  for (const found of word.matchAll(BEFORE_SYLLABLE)) {
    const end = found.index + found[0].length;
    if (end < SHORTEST_PIECE || word.length - end < SHORTEST_PIECE) continue;
    pieces.push(word.slice(start, end));
    start = end;
  }
  return [...pieces, word.slice(start)];
}

// Returns the text as strings, with an empty <span class="shy"> where a word may break. CSS gives
// that span a soft hyphen, so no character is added to the text itself.
export const breakable = (text) =>
  text.split(LONG_WORD).flatMap((part, at) =>
    at % 2
      ? syllables(part).flatMap((piece, nth) => (nth ? [html("span", { class: "shy" }), piece] : piece))
      : part,
  );
