// What the reader has chosen to see. Each part of the page watches the fields that it shows.

// All but `comparing` are indices: into data.rankers, data.lengths, sentences and data.words.
const FIRST_VIEW = { ranker: 0, length: data.firstLength, sentence: null, word: null, comparing: false };
const view = {};
const watchers = [];

function watch(fields, show) {
  watchers.push({ fields, show });
}

function change(changes) {
  const changed = Object.keys(changes).filter((field) => view[field] !== changes[field]);
  Object.assign(view, changes);
  for (const { fields, show } of watchers) {
    if (fields.some((field) => changed.includes(field))) show();
  }
}

const shownRanker = () => data.rankers[view.ranker];
const shownSummary = () => shownRanker().summaries[view.length];
