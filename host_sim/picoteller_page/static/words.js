// Translates the page into the banking unit's language, using the [page] table of a language file.

const offered = JSON.parse(document.getElementById("words").textContent);
let language = offered.find(({ code }) => code === document.documentElement.lang);

// Replaces {0}, {1} and so on with those items of `gaps`.
export const fillGaps = (text, gaps) => text.replace(/\{(\d)\}/g, (_, at) => gaps[at]);

export const say = (id, ...gaps) => fillGaps(language.page[id], gaps);

export function showWords(latest = language) {
  language = latest;
  document.documentElement.lang = language.code;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = say(node.dataset.word);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = say(node.dataset.label);
  for (const node of document.querySelectorAll("[data-hint]")) {
    // The style sheet shows `data-text` as a placeholder while the node is empty.
    node.dataset.text = say(node.dataset.hint);
  }
  for (const link of document.querySelectorAll("[data-href]")) {
    link.href = link.dataset.href.replace("{0}", language.code);
  }
}
