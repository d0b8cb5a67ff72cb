// The keywords and the query's words, and going through the places of one.
// A mark has the class inN if it is part of word N, and atN as well if that word starts with it.

let occurrences = [];
let occurrence = null;

data.words.forEach(({ text, isFromQuery }, number) => {
  const count = article.getElementsByClassName(`at${number}`).length;
  const label = element("span", inOwnLanguage, text);
  const button = element("button", {}, label, " ", element("small", {}, figure(count)));
  button.onclick = () => change({ word: view.word === number ? null : number });
  watch(["word"], () => button.setAttribute("aria-pressed", view.word === number));
  const group = byId(isFromQuery ? "query-words" : "keywords");
  group.append(button);
  group.hidden = false;
});
byId("words").hidden = !data.words.length;

watch(["word"], () => {
  for (const mark of article.querySelectorAll(".lit")) mark.classList.remove("lit", "current");
  [occurrences, occurrence] = [[], null];
  for (const mark of article.querySelectorAll(`.in${view.word}`)) {
    mark.classList.add("lit");
    if (mark.classList.contains(`at${view.word}`)) occurrences.push([]);
    occurrences.at(-1).push(mark);
  }
  byId("finder").hidden = !occurrences.length;
  byId("occurrence").textContent = counted(occurrences.length, "place");
});

// The first occurrence from where the reader is: the current sentence, or the top of the window.
function firstAhead() {
  const current = sentences[view.sentence];
  let from = isInText() ? topSentence() : article;
  if (current && isInSight(current)) from = current;
  const found = occurrences.findIndex(
    ([mark]) => from.compareDocumentPosition(mark) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return found < 0 ? occurrences.length : found;
}

function stepThroughOccurrences(step) {
  const hasStayed = occurrence !== null && isInSight(occurrences[occurrence][0]);
  const next = hasStayed ? occurrence + step : firstAhead() + Math.min(step, 0);
  forgetOccurrence();
  occurrence = (next + occurrences.length) % occurrences.length;
  for (const mark of occurrences[occurrence]) mark.classList.add("current");
  occurrences[occurrence][0].scrollIntoView({ block: "center" });
  byId("occurrence").textContent = `${figure(occurrence + 1)} of ${figure(occurrences.length)}`;
}

function forgetOccurrence() {
  for (const mark of occurrences[occurrence] ?? []) mark.classList.remove("current");
  occurrence = null;
  byId("occurrence").textContent = counted(occurrences.length, "place");
}
watch(["sentence"], forgetOccurrence);

byId("previous-occurrence").onclick = () => stepThroughOccurrences(-1);
byId("next-occurrence").onclick = () => stepThroughOccurrences(1);
byId("close-finder").onclick = () => {
  byId("words").querySelector("[aria-pressed=true]").focus({ preventScroll: true });
  change({ word: null });
};
