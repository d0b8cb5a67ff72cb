// A sentence's reasons, in words. Each function gives a line as a list of pieces, or nothing.
// A cause is named only if the selector gave it. The other lines state what the page can see.

const sentenceLink = (index) => linkTo(index, {}, `sentence ${figure(index + 1)}`);
const isIrrelevant = (ranker, index) => data.query?.isUsed && !ranker.scores[index];

function reasonsFor(index) {
  return [
    standingLine(index),
    selectorLine(index),
    queryLine(index),
    knownLine(index),
    featuresLine(index, 1, "In its favour"),
    featuresLine(index, -1, "Against it"),
  ].filter(Boolean);
}

function standingLine(index) {
  const { places } = shownRanker();
  const { picks } = shownSummary();
  if (isIrrelevant(shownRanker(), index)) return ["It scores nothing for the query."];
  const place = places[index];
  const isTied = places.some((other, row) => other === place && row !== index);
  const best = `${isTied ? "joint " : ""}${place === 1 ? "" : `${ordinal(place)} `}best`;
  const standing = `It scores ${best} of ${figure(places.length)}`;
  if (picks.includes(index) || !picks.length) return [`${standing}.`];
  const isHighEnough = place <= picks.length && !isTied;
  if (isHighEnough) return [`${standing}, but was passed over.`];
  return [`${standing}, and the summary holds ${figure(picks.length)}.`];
}

// What the selector said of a sentence, as a phrase that follows its name.
function givenReason(index) {
  const position = shownRanker().order.indexOf(index);
  const run = shownSummary().reasons.find(({ from, to }) => from <= position && position < to);
  if (!run) return null;
  return run.other === null ? [run.text] : [run.text, " ", sentenceLink(run.other)];
}

function selectorLine(index) {
  const given = givenReason(index);
  if (given) return ["It ", ...given, "."];
  const { places } = shownRanker();
  const { picks } = shownSummary();
  if (isIrrelevant(shownRanker(), index)) {
    return picks.includes(index) ? ["It only makes up the number of sentences."] : null;
  }
  if (!picks.includes(index)) return lostToLine(index);
  if (places[index] <= picks.length) return null;
  const passed = places[index] - 1 - picks.filter((pick) => places[pick] < places[index]).length;
  return [`It was chosen ahead of ${counted(passed, "sentence")} with a higher score.`];
}

// For a sentence that is left out with no reason given, the pick that scores no higher.
function lostToLine(index) {
  const { places } = shownRanker();
  const { picks } = shownSummary();
  const lower = picks.filter((pick) => places[pick] > places[index]);
  const unexplained = lower.find((pick) => !givenReason(pick));
  if (unexplained !== undefined) {
    const rest = ", which scores lower, and does not say why.";
    return ["The selector preferred ", sentenceLink(unexplained), rest];
  }
  if (lower.length && places[index] <= picks.length) {
    const reason = givenReason(lower[0]);
    return ["Room went to ", sentenceLink(lower[0]), ", which ", ...reason, "."];
  }
  const tied = picks.find((pick) => places[pick] === places[index]);
  if (tied === undefined) return null;
  return ["It ties with ", sentenceLink(tied), tied < index ? ", which comes first." : "."];
}

function queryLine(index) {
  if (!data.query?.isUsed) return null;
  const matches = data.words
    .filter(({ isFromQuery }, number) => isFromQuery && sentences[index].querySelector(`.in${number}`))
    .map(({ text }) => `“${text}”`);
  if (matches.length) return [`It matches ${listed(matches)}.`];
  return shownRanker().scores[index] ? ["It has none of the query’s main words, but may be related."] : null;
}

function knownLine(index) {
  if (!data.known) return null;
  const [known, all] = [data.known.knownWords[index], data.known.allWords[index]];
  if (!all) return null;
  const share = known === 0 ? "none" : known === all ? "all" : figure(known);
  return [`The known text has ${share} of its ${counted(all, "main word")}.`];
}

// The features that put it furthest above the average sentence, or below it if `sign` is -1.
function featuresLine(index, sign, label) {
  const gaps = shownRanker().features.map(({ name, values, mean }) => ({
    name,
    gap: sign * (values[index] - mean),
  }));
  const largest = Math.max(...gaps.map(({ gap }) => Math.abs(gap)));
  const telling = gaps.filter(({ gap }) => gap > largest / 4).sort((a, b) => b.gap - a.gap);
  const names = telling.slice(0, 2).map(({ name }) => name);
  return names.length ? [`${label}: ${names.join(", ")}.`] : null;
}

for (const ranker of data.rankers) {
  // The sort is stable, so ties stay in reading order, as they are in the runs of reasons.
  ranker.order = [...ranker.places.keys()].sort((a, b) => ranker.places[a] - ranker.places[b]);
}
