// Uses the HTML page as a reader would, and tells what is on the screen. See browser.h.
const errors = [];
addEventListener("error", (event) => errors.push(event.message));

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const pause = () => new Promise((resolve) => setTimeout(resolve, 10));
const colourOf = (node) => getComputedStyle(node).backgroundColor;
const shownIds = () =>
  all(".finding")
    .filter((row) => row.checkVisibility())
    .map((row) => row.id);
const overflows = () => document.documentElement.scrollWidth > document.documentElement.clientWidth;

function answer(ask) {
  addEventListener("load", async () => {
    await pause();
    const result = await ask().catch((error) => errors.push(error.stack));
    const script = Object.assign(document.createElement("script"), {
      type: "application/json",
      id: "answer",
    });
    script.textContent = JSON.stringify(errors.length ? { error: errors } : result).replaceAll(
      "<",
      "\\u003c",
    );
    document.body.replaceChildren(script);
  });
}

// By its colour, whatever its class.
function isRed(cell) {
  const [red, green, blue] = colourOf(cell)
    .match(/[\d.]+/g)
    .map(Number);
  return red > 180 && green < 80 && blue < 80;
}

// Whether it lies under its lane's number, and within the window's width.
function isInView(cell, lane, pane) {
  const box = cell.getBoundingClientRect();
  const heading = pane.querySelector(".numbers").children[lane].getBoundingClientRect();
  return (
    box.width >= 2 &&
    box.left >= 0 &&
    box.right <= innerWidth &&
    Math.abs(box.left - heading.left) < 1
  );
}

function redCells(pane, subgroup) {
  let step;
  return all(".step, .result", pane).flatMap((row) => {
    if (row.matches(".step")) step = row;
    return all(".strip > *", row).flatMap((cell, lane) => {
      if (!isRed(cell)) return [];
      cell.dispatchEvent(new Event("pointerover", { bubbles: true }));
      return [
        {
          subgroup,
          lane,
          words: cell.dataset.words.split(" "),
          row: row.querySelector(".label").textContent,
          step: step.querySelector(".label").textContent.trim(),
          stored: step.querySelector(".strip").children[lane].textContent,
          reading: pane.querySelector(".reading b").textContent,
          in_view: isInView(cell, lane, pane),
        },
      ];
    });
  });
}

async function look(finding) {
  finding.querySelector("summary").click();
  await pause();
  const holder = finding.querySelector(".picture");
  const choice = holder.querySelector("select");
  const steps = holder.querySelector(".steps");
  const first = steps?.querySelector(".result")?.getBoundingClientRect();
  const seen = {
    id: finding.id,
    notes: all(".notice", holder)
      .map((note) => note.textContent)
      .join(" "),
    scrolled_to_red: Boolean(first) && first.bottom <= steps.getBoundingClientRect().bottom,
    labels_are_whole: all(".label", holder).every(
      (label) => label.scrollWidth <= label.clientWidth,
    ),
    overflows:
      overflows() || all(".steps", holder).some((box) => box.scrollWidth > box.clientWidth),
    has_helpers: Boolean(holder.querySelector(".strip > .helper")),
    masks: all(".machine .mask", holder).map(
      (mask) => `${mask.previousSibling.textContent}; ${mask.dataset.exec}`,
    ),
    red: [],
  };
  for (let index = 0; steps && index < (choice?.length ?? 1); index++) {
    if (index > 0) {
      choice.selectedIndex = index;
      choice.dispatchEvent(new Event("change"));
    }
    const name = (choice?.value ?? holder.textContent)
      .replace("the draw", "workgroup 0")
      .match(/Subgroup \d+ of workgroup \d+/)[0];
    seen.red.push(...redCells(holder.querySelector(".pane"), name));
  }
  return seen;
}

// Of every so many findings.
async function pictures(stride) {
  const seen = {
    elements: all("*").length,
    height: document.documentElement.scrollHeight,
    findings: [],
  };
  for (const finding of all(".finding").filter((_, index) => index % stride === 0)) {
    seen.findings.push(await look(finding));
    finding.open = false;
  }
  return seen;
}

// The values and colours of the first finding's row for an instruction, in its cells and unfolded.
async function values(instruction) {
  await look(all(".finding")[0]);
  const row = all(".step").find((step) => step.textContent.includes(instruction));
  row.querySelector("summary").click();
  await pause();
  const kinds = all(".strip > *", row).map((cell) => cell.className);
  return {
    kinds: kinds.join(" "),
    unfolded: all(".values > *", row)
      .map((cell) => cell.lastChild.textContent)
      .join(" "),
  };
}

async function follow(id) {
  location.hash = id;
  await pause();
  return all(".finding[open]")
    .map((row) => row.id)
    .join(" ");
}

// `former` is an id that a finding had before.
async function list(former) {
  const filters = document.getElementById("filters");
  const sort = (key) => {
    document.querySelector(`#sorting [value=${key}]`).click();
    return all(".finding .size")
      .map((cell) => parseInt(cell.textContent))
      .join(" ");
  };
  const seen = {
    totals: all(".facet label")
      .map((label) => label.textContent)
      .join(", "),
    paper: colourOf(document.body),
    overflows: overflows(),
    colours: new Set(all(".finding > summary").map((row) => getComputedStyle(row).color)).size,
    axis: all("svg text[text-anchor=end]")
      .map((text) => text.textContent)
      .join(" "),
    sorted: [sort("size"), sort("size"), sort("size")],
  };
  filters.elements.words.value = "SECOND line";
  filters.dispatchEvent(new Event("input"));
  seen.searched = shownIds().join(" ");
  filters.reset();
  filters.querySelector("[value=duplicate]").click();
  seen.duplicates = shownIds().join(" ");
  const duplicate = document.getElementById(seen.duplicates);
  await look(duplicate);
  seen.note = duplicate.querySelector(".note").innerText;
  seen.images = all("img").length;
  duplicate.open = false;
  seen.linked = await follow(duplicate.querySelector("summary a").hash);
  all(".finding").forEach((row) => (row.open = false));
  seen.by_former_id = await follow(former.slice(0, 6));
  return seen;
}
