// Keeps the view in the address, so that a reload or a link brings it back.

// Browsers refuse a page that rewrites its address many times a second.
const ADDRESS_PAUSE = 200;
let addressTimer = null;

function writeAddress() {
  const position = scrollPosition();
  const fields = {
    ranker: view.ranker ? shownRanker().name : null,
    length: view.length === FIRST_VIEW.length ? null : data.lengths[view.length].limit,
    sentence: view.sentence === null ? null : view.sentence + 1,
    keyword: data.words[view.word]?.key ?? null,
    compare: view.comparing ? "yes" : null,
    at: position.at === null ? null : position.at + 1,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  const state = { ...history.state, position, sentence: view.sentence };
  history.replaceState(state, "", `#${new URLSearchParams(given)}`);
}

// Writes now, or when the pause after the last writing is over.
function updateAddress() {
  if (addressTimer === null) writeAddress();
  addressTimer ??= setTimeout(() => {
    addressTimer = null;
    writeAddress();
  }, ADDRESS_PAUSE);
}

// A value that this page lacks, perhaps from an older one, counts as not given.
function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const find = (items, name, key) => {
    const index = items.findIndex((item) => String(item[key]) === fields.get(name));
    return index < 0 ? null : index;
  };
  const sentenceIn = (name) => (sentences[fields.get(name) - 1] ? fields.get(name) - 1 : null);
  const position = history.state?.position ?? { at: sentenceIn("at") ?? sentenceIn("sentence") };
  change({
    ranker: find(data.rankers, "ranker", "name") ?? FIRST_VIEW.ranker,
    length: find(data.lengths, "length", "limit") ?? FIRST_VIEW.length,
    sentence: sentenceIn("sentence"),
    word: find(data.words, "keyword", "key"),
    comparing: fields.has("compare"),
  });
  measureHeader();
  scrollBackTo(position);
}
