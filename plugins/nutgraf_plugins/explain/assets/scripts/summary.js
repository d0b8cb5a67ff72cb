// The summary: its sentences, what was asked for, and the Copy button.

function pickItem(index) {
  const text = element("p", inOwnLanguage, sentences[index].textContent);
  text.onclick = () => change({ sentence: index });
  const place = [...data.origins[index], `sentence ${figure(index + 1)}`].join(" · ");
  return element("li", {}, text, linkTo(index, {}, place));
}

watch(["ranker", "length"], () => {
  const { picks, words, whyEmpty } = shownSummary();
  byId("picks").replaceChildren(...picks.map(pickItem));
  byId("size").textContent = `${counted(picks.length, "sentence")}, ${counted(words, "word")}`;
  byId("empty").textContent = `The summary is empty: ${whyEmpty}.`;
  byId("empty").hidden = picks.length > 0;
  byId("copy").hidden = !picks.length;
  byId("copied").textContent = "";
});

byId("copy").onclick = async () => {
  const { picks, separators } = shownSummary();
  const text = picks.map((index, n) => sentences[index].textContent + (separators[n] ?? ""));
  try {
    await navigator.clipboard.writeText(text.join(""));
    byId("copied").textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from a page that is served without encryption.
    getSelection().selectAllChildren(byId("picks"));
    byId("copied").textContent = "Selected, ready to copy";
  }
};

function showRequest() {
  const { query, known } = data;
  const request = byId("request");
  if (query) {
    const quoted = element("q", inOwnLanguage, query.text);
    if (query.isUsed) request.append("About ", quoted, ". ");
    else request.append("The query ", quoted, " names no subject, so it plays no part. ");
  }
  if (known) request.append(`Already known: ${listed(known.names)}.`);
  request.hidden = !query && !known;
}
showRequest();
