// The list of lines, with their findings to accept or dismiss.
const DECISIONS = { accepted: "Accept", dismissed: "Dismiss" };

const marksFor = (item) => item.closest(".line")?.querySelectorAll(`mark[data-keys*="|${item.dataset.key}|"]`) ?? [];

function drawDecisions() {
  for (const item of document.querySelectorAll("li.finding")) {
    const decision = decisions[item.dataset.key] ?? "";
    item.dataset.decision = decision;
    for (const button of item.querySelectorAll("button:not(.undo)")) button.setAttribute("aria-pressed", button.value === decision);
  }
  for (const mark of document.querySelectorAll("mark[data-keys]")) {
    const isLive = mark.dataset.keys.split("|").some((key) => key && decisions[key] !== "dismissed");
    mark.classList.toggle("found", isLive);
    mark.classList.toggle("counted", isLive && "isCounted" in mark.dataset);
  }
  const ofSystem = ([letter, system]) => {
    const [accepted, dismissed] = Object.keys(DECISIONS).map((show) => {
      const count = counted(findings[system].flat().filter((f) => decisions[f.key] === show).length, "finding");
      return countLink({ show, of: letter.toLowerCase() }, () => count);
    });
    return [`${data.names[system]}: `, accepted, " accepted, ", dismissed, " dismissed. "];
  };
  const total = Object.keys(decisions).length;
  replace("decided", total ? chosenSystems().map(ofSystem) : "No decisions yet.",
    !isKept && " This browser does not keep them: export them before you leave.");
  byId("export").disabled = !total;
}

function setDecision(item, decision) {
  decide(item.dataset.key, decision);
  drawDecisions();
}

function findingItem(finding, isCounted) {
  const { severity, kind, message, confidence, key } = finding;
  const item = html("li", { class: `finding${isCounted ? " counted" : ""}`, tabindex: -1, "data-key": key },
    html("span", {}, html("b", { class: severity, title: data.glossary.kinds[kind] }, `${severity} ${kind}`), ` ${message} `,
      small(`${Math.round(100 * confidence)}% sure`)),
    Object.entries({ ...DECISIONS, "": "Undo" }).map(([decision, label]) => {
      const button = html("button", { type: "button", value: decision, class: decision ? "" : "undo" }, label);
      button.addEventListener("click", () => {
        setDecision(item, decision);
        item.focus({ preventScroll: true });
      });
      return button;
    }));
  for (const [event, isOn] of [["focusin", true], ["focusout", false]]) {
    item.addEventListener(event, () => marksFor(item).forEach((mark) => mark.classList.toggle("pointed", isOn)));
  }
  return item;
}

function lineItem(line) {
  const { picksFinding, picksWord, side } = filterOf(state);
  const isCounted = (f) => f.system === state[state.of] && Boolean(picksFinding?.(f));
  const shown = chosenSystems().flatMap(([, system]) => findings[system][line]).sort((x, y) => isCounted(y) - isCounted(x));
  const marksOf = (found, place) => found.map((f) => [...f[place], { class: f.severity, title: f.message, ...(isCounted(f) && { "data-is-counted": "" }) }, f.key]);
  const wordMarks = (shownSide, isThere) => (picksWord && side === shownSide && isThere ? unmatched(state, line, side) : [])
    .filter(([word]) => picksWord(word)).map(([, start, end]) => [start, end, { class: "counted" }]);
  const implied = picksWord ? unmatched(state, line, side).filter(([word, , end]) => !end && picksWord(word)) : [];
  const row = (label, text, marks, ...more) => [
    html("div", { class: "label" }, ...label), html("div", { class: "text" }, text ? markedLine(text, marks) : small("(blank)"), ...more),
  ];
  const [used] = data.lines[state[state.of]][line][1][explainedBy(state.metric)];
  const isOpen = state.open === line + 1;
  const opener = html("button", { type: "button", class: "link opener", "aria-expanded": isOpen }, isOpen ? "Hide the workings" : "How it was scored");
  opener.addEventListener("click", () => toggleLine(line + 1));
  const number = isNamed(queryOf(state), line) ? html("mark", { class: "hit" }, String(line + 1)) : String(line + 1);
  return html("article", { class: "line", "data-number": line + 1 },
    html("h3", {}, `${capitalised(LINE)} `, number, " ", small(markedLine(data.keys[line] ?? "")), " ", opener,
      implied.map(([word]) => html("mark", { class: "counted implied" }, ` ${word[LEMMA]}, which the text only implies`))),
    data.sources && row(["Source"], data.sources[line], [...wordMarks(MISSED, ANCHOR === "source"), ...marksOf(shown, "inSource")]),
    ...data.references.map((texts, i) => row([data.references.length > 1 ? `Reference ${i + 1}` : "Reference"], texts[line],
      [...wordMarks(MISSED, i === used), ...marksOf(shown.filter((f) => f.reference === i), "inReference")])),
    ...chosenSystems().map(([letter, system]) => {
      const found = shown.filter((f) => f.system === system);
      const [score, fileLine] = [scoreOf(system, state.metric, line), data.fileLines[system][line]];
      const label = [`${letter}: ${data.names[system]} `, html("b", { title: state.metric }, score?.toFixed(2) ?? "–"), fileLine ? small(` from line ${fileLine}`) : null];
      return row(label, data.texts[system][line], [...wordMarks(ADDED, system === state[state.of]), ...marksOf(found, "span")],
        html("ul", {}, found.map((f) => findingItem(f, isCounted(f)))));
    }));
}

const lineElement = (number) => byId("lines").querySelector(`[data-number="${number}"]`);

// The line stays where it is on the screen, though another one above it may close.
async function toggleLine(number) {
  const top = lineElement(number).getBoundingClientRect().top;
  const key = document.activeElement.closest("li.finding")?.dataset.key;
  const drawn = go({ open: state.open === number ? 0 : number, at: "review" });
  scrollBy(0, lineElement(number).getBoundingClientRect().top - top);
  const line = lineElement(number);
  (line.querySelector(`li[data-key="${key}"]`) ?? line.querySelector(".opener")).focus({ preventScroll: true });
  await drawn;
}

let [listedFor, listedLines] = [null, []];

function hiddenHits(shown) {
  const hidden = state.show && queryOf(state) ? linesOf({ ...state, show: "" }).length - shown : 0;
  return hidden > 0 && [` The filter “${filterOf(state).label}” hides ${counted(hidden)} with this text. `,
    linkTo({ show: "" }, "Search without it", "review")];
}

async function drawLines() {
  // A list of decisions stays as it was drawn, so that a new decision moves no line.
  const list = JSON.stringify({ ...state, page: 0, open: 0, at: "" });
  if (list !== listedFor) [listedFor, listedLines] = [list, sorted(state, linesOf(state))];
  const lines = listedLines;
  const pages = Math.max(1, Math.ceil(lines.length / PAGE));
  state.page = Math.min(pages, Math.max(1, state.page));
  const [before, listed] = [(state.page - 1) * PAGE, lines.slice((state.page - 1) * PAGE, state.page * PAGE)];
  byId("status").dataset.count = lines.length;
  replace("status", counted(lines.length), pages > 1 ? `; here are ${before + 1} to ${before + listed.length}.` : ".", hiddenHits(lines.length));
  replace("lines", listed.map(lineItem));
  replace("pages",
    state.page > 1 && linkTo({ page: state.page - 1, open: 0 }, "Previous page", "review", { rel: "prev" }),
    pages > 1 && ` Page ${state.page} of ${pages} `,
    state.page < pages && linkTo({ page: state.page + 1, open: 0 }, "Next page", "review", { rel: "next" }));
  drawDecisions();
  const opened = lineElement(state.open);
  opened?.append(await segmentDetail(state.open - 1));
}
