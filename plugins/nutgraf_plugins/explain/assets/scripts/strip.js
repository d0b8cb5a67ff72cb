// The strip: the whole text from left to right, with a tick for each of the summary's sentences.

const stripShare = (count) => `${(100 * count) / sentences.length}%`;

function boundary(index) {
  const gap = element("span", { className: "boundary" });
  gap.style.left = stripShare(index);
  return gap;
}

function tick(index, number) {
  const made = element("span", { className: "tick", title: sentences[index].textContent });
  made.style.left = `min(${stripShare(index)}, 100% - 4px)`;
  made.style.width = `calc(${stripShare(1)} - 2px)`;
  made.onclick = () => jumpTo(index, byId("picks").children[number].querySelector("a"));
  return made;
}

watch(["ranker", "length"], () => {
  const { picks } = shownSummary();
  byId("strip").replaceChildren(...data.parts.starts.map(boundary), ...picks.map(tick));
  byId("strip").parentElement.hidden = !picks.length;
});

byId("strip-caption").textContent =
  `Where it comes from, in the text’s ${counted(sentences.length, "sentence")}.` +
  (data.parts.starts.length ? ` Each gap starts a ${data.parts.kind}.` : "");
