// Conveniences only: every page works without this file.

const TYPING_PAUSE = 120; // Milliseconds, as is the next.
const REDRAW_PAUSE = 700;

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** Makes the search box a combobox of entities. */
function suggest(input) {
  const list = element("div", { id: "suggestions", role: "listbox", ariaLabel: "Entities" });
  let chosen = -1, timer, asking;
  Object.assign(input, { role: "combobox", ariaExpanded: "false", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);
  input.form.append(list);

  function choose(place) {
    chosen = place;
    [...list.children].forEach((option, at) => (option.ariaSelected = at === place));
    input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
  }

  function show(entities) {
    list.replaceChildren(...entities.map((entity, at) => element(
      "a",
      { id: `suggestion-${at}`, role: "option", tabIndex: -1, href: `/entities/${encodeURIComponent(entity.key)}` },
      element("bdi", {}, entity.label),
      element("small", { dir: "auto" }, entity.description ?? entity.type ?? ""),
    )));
    input.ariaExpanded = entities.length > 0;
    choose(-1);
  }

  function stop() {
    clearTimeout(timer);
    asking?.abort();
  }

  async function ask() {
    asking = new AbortController();
    try {
      const reply = await fetch(`/api/suggestions?${new URLSearchParams({ q: input.value, limit: 8 })}`, asking);
      show(reply.ok ? await reply.json() : []);
    } catch {} // A later keystroke overtook it, or the server is gone. The form still works.
  }

  input.addEventListener("input", () => {
    stop();
    choose(-1);
    input.value.trim() ? (timer = setTimeout(ask, TYPING_PAUSE)) : show([]);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const places = list.children.length + 1; // The box itself is one of them.
    if (places === 1 || event.isComposing) return;
    if (step) choose(((chosen + 1 + step + places) % places) - 1);
    else if (event.key === "Enter" && chosen >= 0) list.children[chosen].click();
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", () => (stop(), show([])));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // Or the blur would eat the click.
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    input.select();
    input.focus();
  });
}

/** Makes a row of cells one stop for Tab. The arrow keys move along it. */
function rove(row) {
  const cells = [...row.querySelectorAll("a")];
  cells.forEach((cell, at) => (cell.tabIndex = at ? -1 : 0));
  row.addEventListener("keydown", (event) => {
    const at = cells.indexOf(event.target);
    const next = cells[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: cells.length - 1 }[event.key]];
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    next.focus();
  });
}

async function parse(reply) {
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

/** Sends a job's form without leaving it, so that an error or an estimate keeps the chosen files. */
function sendInPlace(outcome) {
  const form = document.querySelector("form.order");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = true;
    try {
      const reply = await fetch(form.action, { method: "POST", body: new FormData(form, event.submitter) });
      if (reply.redirected) return location.assign(reply.url);
      const notices = (await parse(reply)).querySelectorAll("#outcome > *, h1 + [role=alert]");
      if (!notices.length) return form.submit(); // To the sign-in page.
      outcome.replaceChildren(...notices);
    } catch {
      outcome.replaceChildren(element("p", { className: "notice bad", role: "alert" },
        "It was not sent. Check that the server is running, and choose again any file that has changed."));
    } finally {
      form.ariaBusy = null;
    }
    outcome.scrollIntoView({ block: "nearest" });
  });
}

/** Takes the page's live parts from a fresh copy of it, and returns the job to follow from here on. */
async function redraw() {
  const reply = await fetch(location.href);
  if (!reply.ok) throw new Error(reply.statusText);
  const fresh = await parse(reply);
  for (const part of document.querySelectorAll("[data-live]")) {
    const update = fresh.getElementById(part.id);
    if (part.innerHTML === update.innerHTML) continue;
    const focused = part.contains(document.activeElement) && document.activeElement;
    part.replaceChildren(...update.childNodes);
    const same = (control) => control.id === focused.id && control.href === focused.href;
    if (focused) [...part.querySelectorAll("a, button")].find(same)?.focus({ preventScroll: true });
  }
  return fresh.querySelector("[data-follow]")?.dataset.follow;
}

/** Redraws on each of a job's events. A hidden tab lets go, since a browser has six connections to a host. */
async function follow(job) {
  const next = (target, ...names) =>
    new Promise((resolve) => names.forEach((name) => target.addEventListener(name, resolve, { once: true })));
  while (job) {
    if (document.hidden) await next(document, "visibilitychange");
    const events = new EventSource(`/api/jobs/${job}/events`);
    const followed = job;
    do {
      await next(events, "progress", "end", "error");
      const rested = new Promise((resolve) => setTimeout(resolve, REDRAW_PAUSE));
      job = await redraw().catch(() => followed);
      await rested;
    } while (job === followed && events.readyState === EventSource.OPEN && !document.hidden);
    events.close();
  }
}

document.querySelectorAll(".search input[type=search]").forEach(suggest);
document.querySelectorAll(".timeline, .years").forEach(rove);
document.querySelectorAll("#outcome").forEach(sendInPlace);
follow(document.querySelector("[data-follow]")?.dataset.follow);
