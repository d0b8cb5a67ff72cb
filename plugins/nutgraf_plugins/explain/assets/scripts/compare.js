// Every ranker's summary, side by side.

function summaryColumn(ranker) {
  const { picks, whyEmpty } = ranker.summaries[view.length];
  const shown = new Set(shownSummary().picks);
  const inCommon = picks.filter((index) => shown.has(index)).length;
  const note = ranker === shownRanker() ? "the one shown" : `${inCommon} in common`;
  const links = picks.map((index) => {
    const className = shown.has(index) ? "shared" : "";
    return linkTo(index, { className, ...inOwnLanguage }, sentences[index].textContent);
  });
  const heading = element("h3", {}, ranker.name, " ", element("small", {}, note));
  return element("div", {}, heading, ...(picks.length ? links : [`Empty: ${whyEmpty}.`]));
}

watch(["ranker", "length"], () => {
  byId("summaries").replaceChildren(...data.rankers.map(summaryColumn));
});

byId("compare").ontoggle = (event) => change({ comparing: event.target.open });
watch(["comparing"], () => {
  byId("compare").open = view.comparing;
});
