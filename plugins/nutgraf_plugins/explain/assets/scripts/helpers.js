// What every other script uses: the page's data, and ways to make elements and phrases.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const article = byId("document");
const sentences = [...article.querySelectorAll(".sentence")];

// Strings among the children become text nodes, so the user's text is never parsed as HTML.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The properties of an element that holds the user's text.
const inOwnLanguage = { lang: article.lang, dir: "auto" };

const figure = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const listed = (phrases) => new Intl.ListFormat("en-GB").format(phrases);

function ordinal(number) {
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return figure(number) + { one: "st", two: "nd", few: "rd", other: "th" }[rule];
}
