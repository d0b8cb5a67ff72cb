// Links to sentences, and the way back: the page's own button and the browser's do the same.

// For each jump that can be gone back on, the link that made it.
const followedLinks = [];

function linkTo(index, properties, ...children) {
  const link = element("a", { href: `#sentence=${index + 1}`, ...properties }, ...children);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    jumpTo(index, link);
  };
  return link;
}

function jumpTo(index, link) {
  let origin = link.closest("#compare") ? "the comparison" : "the summary";
  if (link.closest("#why")) origin = `sentence ${figure(view.sentence + 1)}`;
  const depth = history.state?.depth ?? 0;
  followedLinks[depth] = link;
  writeAddress();
  history.pushState({ origin, depth: depth + 1 }, "");
  goTo(index, "center");
  showWayBack();
}

// A reader who came down the page with no jump is offered the way up too.
function showWayBack() {
  const origin = history.state?.origin;
  byId("back").hidden = !origin && !isInText();
  byId("back").textContent = origin ? `← Back to ${origin}` : "↑ To the summary";
}
addEventListener("scroll", showWayBack);

byId("back").onclick = () => {
  if (history.state?.origin) {
    history.back();
  } else {
    byId("copy").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
};

// Going back restores the place, but keeps a length or ranker that was chosen since.
addEventListener("popstate", ({ state }) => {
  if (state?.position) {
    const link = followedLinks[state.depth ?? 0];
    change({ sentence: sentences[state.sentence] ? state.sentence : null });
    (link?.isConnected ? link : sentences[state.sentence])?.focus({ preventScroll: true });
    scrollBackTo(state.position);
  } else {
    readAddress();
  }
  showWayBack();
  updateAddress();
});
