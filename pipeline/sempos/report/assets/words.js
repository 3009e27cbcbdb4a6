// The words that system A misses and adds, and how much of each class it matches.
const SHOWN_ROWS = 12;

function tally(view, side, field, weightOf = () => 1) {
  const totals = new Map();
  for (const line of ALL_LINES) {
    for (const [word] of unmatched(view, line, side)) totals.set(word[field], (totals.get(word[field]) ?? 0) + weightOf(word));
  }
  return totals;
}

const largestFirst = (entries) => [...entries].filter(([, total]) => total).sort((x, y) => y[1] - x[1]).slice(0, SHOWN_ROWS);

function drawLemmas(name, side) {
  const lemmas = largestFirst(tally({ ...state, of: "a" }, side, LEMMA, (word) => (state.rank === "often" ? Math.sign(word[WEIGHT]) : word[WEIGHT])));
  replace(`most-${name}`, lemmas.map(([lemma]) => html("li", {}, lemma, " ", small(countLink({ show: `${name}:${lemma}` }, counted)))));
}

function drawRecall(name, field, meanings) {
  const metric = data.explained[explainedBy(state.metric)];
  const series = chosenSystems().map(([letter, system]) => ({
    of: letter.toLowerCase(),
    inReference: data.inReference[`${metric} ${system}`],
    missed: tally({ ...state, of: letter.toLowerCase() }, MISSED, field),
  }));
  const labels = largestFirst(Object.entries(series[0].inReference).filter(([label]) => Object.hasOwn(meanings, label)));
  replace(`by-${name}`, labels.map(([label]) => html("div", { class: "bar-row", "data-label": label },
    html("div", {}, meanings[label], " ", small(label)),
    series.filter(({ inReference }) => inReference[label]).map(({ of, inReference, missed }) => {
      const recall = 100 * (1 - (missed.get(label) ?? 0) / inReference[label]);
      return html("div", { class: `bar ${of}` },
        html("i", { style: `width: calc((100% - 11rem) * ${recall / 100})` }),
        `${of.toUpperCase()} ${recall.toFixed(1)}%, missed in `, countLink({ show: `${name}:${label}`, of }, counted));
    }))));
}

function drawWords() {
  const metric = data.explained[explainedBy(state.metric)];
  byId("words").hidden = document.querySelector("[data-section=words]").hidden = !Object.keys(data.inReference[`${metric} ${state.a}`]).length;
  replace("words-note", `Content words of the ${ANCHOR} that ${metric} matched or missed. `,
    `Rare words tell most, and pronouns and the commonest verbs nothing. A is ${data.names[state.a]}.`);
  drawLemmas("missed", MISSED);
  drawLemmas("added", ADDED);
  drawRecall("class", SEMPOS, data.glossary.classes);
  drawRecall("functor", FUNCTOR, data.glossary.functors);
}
