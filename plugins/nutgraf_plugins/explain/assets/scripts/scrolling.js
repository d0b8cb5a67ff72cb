// Where the reader is in the page, in a form that outlasts a change of layout.

const header = document.querySelector("header");
const stretches = [...article.children];

function measureHeader() {
  document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`);
}
addEventListener("resize", measureHeader);

const isPastHeader = (node) => node.getBoundingClientRect().bottom > header.offsetHeight;

function isInSight(node) {
  // Asking for a place in a stretch that is out of sight would lay it out, and get a guess.
  return [node.closest(".stretch"), node].every(
    (each) => isPastHeader(each) && each.getBoundingClientRect().top < innerHeight,
  );
}

// The first sentence that has not been scrolled past.
function topSentence() {
  for (const stretch of stretches.filter(isPastHeader)) {
    const found = [...stretch.querySelectorAll(".sentence")].find(isPastHeader);
    if (found) return found;
  }
  return sentences.at(-1);
}

const isInText = () => article.getBoundingClientRect().top < header.offsetHeight;

// `at` is the top sentence, or null above the text. `top` is how far down the window that stands.
function scrollPosition() {
  const at = isInText() ? sentences.indexOf(topSentence()) : null;
  return { at, top: (sentences[at] ?? document.body).getBoundingClientRect().top };
}

function scrollBackTo({ at, top = at === null ? 0 : header.offsetHeight + 8 }) {
  const anchor = sentences[at] ?? document.body;
  anchor.scrollIntoView();
  scrollBy(0, anchor.getBoundingClientRect().top - top);
}
