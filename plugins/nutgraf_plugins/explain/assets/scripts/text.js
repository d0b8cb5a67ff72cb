// The text: its shading, its chosen sentences, and moving among them.

// Shading goes by the share of sentences that score lower, as rankers' scores differ in spread.
watch(["ranker"], () => {
  const { places } = shownRanker();
  const ties = new Map();
  for (const place of places) ties.set(place, (ties.get(place) ?? 0) + 1);
  places.forEach((place, index) => {
    const lower = places.length - (place - 1) - ties.get(place);
    const shade = (lower / Math.max(places.length - 1, 1)) ** 5;
    sentences[index].style.setProperty("--shade", shade.toFixed(3));
  });
});

watch(["ranker", "length"], () => {
  for (const sentence of article.querySelectorAll(".chosen")) sentence.classList.remove("chosen");
  for (const index of shownSummary().picks) sentences[index].classList.add("chosen");
});

// Only one sentence takes focus, so a book is one stop for the Tab key.
let tabStop = sentences[0];
tabStop.tabIndex = 0;

watch(["sentence"], () => {
  tabStop.removeAttribute("aria-current");
  if (view.sentence === null) return;
  tabStop.removeAttribute("tabindex");
  tabStop = sentences[view.sentence];
  tabStop.tabIndex = 0;
  tabStop.setAttribute("aria-current", "true");
});

function goTo(index, block = "nearest") {
  change({ sentence: index });
  sentences[index].focus({ preventScroll: true });
  sentences[index].scrollIntoView({ block });
}

byId("skip").onclick = (event) => {
  event.preventDefault();
  goTo(sentences.indexOf(tabStop), "center");
};

article.onclick = (event) => {
  const index = sentences.indexOf(event.target.closest(".sentence"));
  if (index >= 0 && getSelection().isCollapsed) goTo(index);
};

article.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const current = sentences.indexOf(tabStop);
  const { picks } = shownSummary();
  const index = {
    Enter: current,
    ArrowRight: current + 1,
    ArrowDown: current + 1,
    ArrowLeft: current - 1,
    ArrowUp: current - 1,
    Home: 0,
    End: sentences.length - 1,
    n: picks.find((pick) => pick > current),
    p: picks.findLast((pick) => pick < current),
  }[event.key];
  if (!sentences[index]) return;
  event.preventDefault();
  goTo(index);
};
