// The panel for the current sentence: its reasons, and the figures behind them.

watch(["ranker", "length", "sentence"], () => {
  const index = view.sentence;
  const isOpen = index !== null;
  const isTaken = shownSummary().picks.includes(index);
  const verdict = isTaken ? "In the summary" : "Not in the summary";
  byId("why").classList.toggle("open", isOpen);
  byId("why-title").textContent = isOpen ? `Sentence ${figure(index + 1)}` : "Why?";
  byId("verdict").classList.toggle("taken", isTaken);
  byId("verdict").textContent = isOpen
    ? verdict
    : "Click any sentence to see why it was chosen or left out.";
  const lines = isOpen ? reasonsFor(index) : [];
  byId("reasons").replaceChildren(...lines.map((pieces) => element("li", {}, ...pieces)));
  if (isOpen) {
    showPlaces(index);
    showFeatures(index);
  }
});

function closeWhy() {
  if (byId("why").contains(document.activeElement)) tabStop.focus({ preventScroll: true });
  change({ sentence: null });
}
byId("close-why").onclick = closeWhy;
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeWhy();
});

function barRow(label, share, value) {
  const bar = element("div", { className: share < 0 ? "bar negative" : "bar" });
  bar.style.width = `${100 * Math.abs(share)}%`;
  const cells = [element("td", {}, bar), element("td", {}, value)];
  return element("tr", {}, element("th", { scope: "row" }, label), ...cells);
}

function showPlaces(index) {
  const rows = data.rankers.map((ranker) => {
    const { name, places } = ranker;
    if (isIrrelevant(ranker, index)) return barRow(name, 0, "none");
    return barRow(name, 1 - (places[index] - 1) / places.length, figure(places[index]));
  });
  byId("places").tBodies[0].replaceChildren(...rows);
}

function showFeatures(index) {
  const { name, scores, features } = shownRanker();
  const table = byId("features");
  table.hidden = !features.length;
  table.caption.textContent = `“${name}” scores it ${scores[index]}. Each feature adds:`;
  const parts = features.map(({ name, values }) => [name, values[index]]).sort((a, b) => b[1] - a[1]);
  const largest = Math.max(0, ...parts.map(([, value]) => Math.abs(value))) || 1;
  const digits = Math.min(Math.max(2, 1 - Math.floor(Math.log10(largest))), 8);
  const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;
  const rows = parts.map(([feature, value]) => barRow(feature, value / largest, signed(value)));
  table.tBodies[0].replaceChildren(...rows);
}
