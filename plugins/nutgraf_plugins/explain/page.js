"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const article = byId("document");
const sentences = [...article.querySelectorAll("span.sentence")];
const slider = byId("length");
const UNITS = { sentences: "sentence", words: "word", chars: "character" };

let ranker = data.rankers[0];
let chosen = [];
let current = 0;
let occurrences = [];
let occurrence = -1;

// Strings among the children become text nodes, so the user's text is never parsed as HTML.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

// Each sentence's place by score, from 1. Equal scores share a place.
function placesOf(scores) {
  const places = new Map();
  [...scores].sort((a, b) => b - a).forEach((score, index) => {
    if (!places.has(score)) places.set(score, index + 1);
  });
  return scores.map((score) => places.get(score));
}

function standing(place) {
  return 1 - (place - 1) / Math.max(sentences.length - 1, 1);
}

// Shading goes by place, because rankers' scores have very different spreads.
function showShades() {
  sentences.forEach((sentence, index) => {
    sentence.style.setProperty("--shade", (standing(ranker.places[index]) ** 2).toFixed(3));
  });
}

function showSummaries() {
  for (const index of chosen) sentences[index].classList.remove("chosen");
  chosen = ranker.summaries[slider.value];
  for (const index of chosen) sentences[index].classList.add("chosen");
  const limit = counted(data.limits[slider.value], UNITS[data.unit]);
  byId("limit").textContent = limit;
  slider.setAttribute("aria-valuetext", limit);
  byId("summaries").replaceChildren(...data.rankers.map(summaryColumn));
}

function summaryColumn(each) {
  const picks = each.summaries[slider.value];
  const shared = new Set(chosen);
  const common = picks.filter((index) => shared.has(index)).length;
  const note = each === ranker ? "shown below" : `${common} in common`;
  const buttons = picks.map((index) => {
    const className = shared.has(index) ? "shared" : "";
    const properties = { className, lang: article.lang, dir: "auto", onclick: () => goTo(index) };
    return element("button", properties, sentences[index].textContent);
  });
  const heading = element("h2", {}, each.name, element("small", {}, note));
  return element("section", {}, heading, ...(picks.length ? buttons : ["No sentence fits."]));
}

function barRow(label, share, figure) {
  const bar = element("div", { className: share < 0 ? "bar negative" : "bar" });
  bar.style.width = `${100 * Math.abs(share)}%`;
  const cells = [element("td", {}, bar), element("td", {}, figure)];
  return element("tr", {}, element("th", { scope: "row" }, label), ...cells);
}

function showWhy() {
  const total = sentences.length.toLocaleString("en");
  byId("why-title").textContent = `Sentence ${(current + 1).toLocaleString("en")} of ${total}`;
  const score = `Score ${Number(ranker.scores[current].toPrecision(3))}.`;
  byId("verdict").textContent = `${score} ${verdict()}`;
  byId("places").tBodies[0].replaceChildren(
    ...data.rankers.map(({ name, places }) =>
      barRow(name, standing(places[current]), places[current].toLocaleString("en"))),
  );
  showFeatures();
}

function verdict() {
  if (chosen.includes(current)) return "In the summary.";
  const outranks = chosen.some((index) => ranker.places[index] > ranker.places[current]);
  return outranks
    ? "Passed over for a lower score: the selector also weighs repetition and length."
    : "Not in the summary.";
}

function showFeatures() {
  const table = byId("features");
  const explained = [ranker, ...data.rankers].find((each) => each.features.length);
  table.hidden = !explained;
  if (!explained) return;
  const aside = explained === ranker ? "" : ` (“${ranker.name}” has none)`;
  table.caption.textContent = `What each feature added in the ranker “${explained.name}”${aside}`;
  const parts = explained.features.map(([name, values]) => [name, values[current]]);
  parts.sort((a, b) => b[1] - a[1]);
  const largest = Math.max(...parts.map(([, value]) => Math.abs(value))) || 1;
  const digits = Math.min(Math.max(2, 1 - Math.floor(Math.log10(largest))), 8);
  const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;
  table.tBodies[0].replaceChildren(
    ...parts.map(([name, value]) => barRow(name.replaceAll("_", " "), value / largest, signed(value))),
  );
}

// Only the current sentence takes focus, so a book is one stop for the Tab key.
function makeCurrent(index) {
  sentences[current].removeAttribute("tabindex");
  sentences[current].removeAttribute("aria-current");
  current = index;
  sentences[current].tabIndex = 0;
  sentences[current].setAttribute("aria-current", "true");
  showWhy();
}

function goTo(index) {
  makeCurrent(index);
  sentences[index].focus({ preventScroll: true });
  sentences[index].scrollIntoView({ block: "nearest" });
}

function keywordButton(text, number) {
  const count = article.getElementsByClassName(`at${number}`).length;
  const button = element("button", { ariaPressed: "false" }, text, element("small", {}, count));
  button.onclick = () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    showKeywords();
  };
  return button;
}

function showKeywords() {
  const buttons = [...byId("keywords").children];
  const pressed = [...buttons.keys()].filter((number) => buttons[number].ariaPressed === "true");
  const marks = (prefix) =>
    pressed.length ? [...article.querySelectorAll(pressed.map((n) => `.${prefix}${n}`).join())] : [];
  for (const mark of article.querySelectorAll(".lit")) mark.classList.remove("lit");
  for (const mark of marks("in")) mark.classList.add("lit");
  [occurrences, occurrence] = [marks("at"), -1];
  byId("occurrences").hidden = !occurrences.length;
  byId("occurrence").textContent = counted(occurrences.length, "place");
}

byId("next-occurrence").onclick = () => {
  occurrence = (occurrence + 1) % occurrences.length;
  const index = sentences.indexOf(occurrences[occurrence].closest("span.sentence"));
  if (index >= 0) makeCurrent(index);
  occurrences[occurrence].scrollIntoView({ block: "center" });
  byId("occurrence").textContent = `${occurrence + 1} of ${occurrences.length}`;
};

article.onclick = (event) => {
  const index = sentences.indexOf(event.target.closest("span.sentence"));
  if (index >= 0) goTo(index);
};

article.onkeydown = (event) => {
  const index = {
    ArrowRight: current + 1,
    ArrowDown: current + 1,
    ArrowLeft: current - 1,
    ArrowUp: current - 1,
    Home: 0,
    End: sentences.length - 1,
    n: chosen.find((pick) => pick > current),
    p: chosen.findLast((pick) => pick < current),
  }[event.key];
  if (!sentences[index] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(index);
};

slider.oninput = () => {
  showSummaries();
  showWhy();
};

byId("ranker").onchange = (event) => {
  ranker = data.rankers[event.target.selectedIndex];
  showShades();
  showSummaries();
  showWhy();
};

for (const each of data.rankers) {
  each.places = placesOf(each.scores);
  byId("ranker").append(element("option", {}, each.name));
}
byId("keywords").append(...data.keywords.map(keywordButton));
slider.max = data.limits.length - 1;
slider.value = data.start;
showShades();
showSummaries();
makeCurrent(chosen[0] ?? 0);
