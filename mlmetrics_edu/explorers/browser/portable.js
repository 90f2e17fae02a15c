// Brings one HTML output to life with `mount(element, data, python)`. On any failure, such as a
// browser too old for this script, the still picture stays.

const root = document.currentScript.parentElement;

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  // The ids in an SVG must differ from those of every other output on the page.
  const own = `mm${Math.random().toString(36).slice(2)}`;
  return JSON.parse((await new Response(stream).text()).replaceAll("mm-own-", own));
}

// A panel of a recorded figure, with an empty group for each of its moving artists.
function panelOf(film, i) {
  const { left, width, background, artists } = film.panels[i];
  return `<svg viewBox="${left} 0 ${width} ${film.height}" aria-hidden="true" style="flex:${width} 1 0">
    <defs>${i ? "" : film.definitions}</defs>${background}
    <g class="mm-frame">${"<g></g>".repeat(artists)}</g></svg>`;
}

// Gives a function that shows a frame, touching only the artists that differ from the last.
function projector(film, element) {
  const groups = element.querySelectorAll(".mm-frame > g");
  let last = [];
  return (index) => {
    const frame = film.frames[index];
    frame.forEach((piece, i) => piece !== last[i] && (groups[i].innerHTML = film.pieces[piece]));
    last = frame;
  };
}

// Sends a request to the widget's `respond` method, and waits for the reply.
function asker(model) {
  return (request, file) =>
    new Promise((resolve) => {
      const ticket = Math.random();
      model.on("msg:custom", function hear(reply) {
        if (reply.ticket !== ticket) return;
        model.off("msg:custom", hear);
        resolve(reply);
      });
      model.send({ ...request, ticket }, undefined, file ? [file] : []);
    });
}

// Each control keeps the keys that it uses. The rest, such as Ctrl+S, go on to the page.
function keepOwnKeys(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && key === "Enter")) return;
  const own = target.matches("[type=range]")
    ? /^(Arrow|Home|End)/
    : target.matches("button, summary, [type=file], [type=checkbox]")
      ? /^(Enter| )$/
      : /^(Arrow|Home|End|Enter|.$)/;
  if (target.matches("input, select, button, summary") && own.test(key)) event.stopPropagation();
}

async function start() {
  const data = { ...(await unpack(root.dataset.packed)), ...JSON.parse(root.dataset.state ?? "{}") };
  const still = root.querySelector(".mm-still");
  const live = Object.assign(document.createElement("div"), { className: "mm-live" });
  live.addEventListener("keydown", keepOwnKeys);
  root.append(Object.assign(document.createElement("style"), { textContent: css }), live);
  const connect = mount(live, data);

  function refresh() {
    const model = window.mlmetricsLinks?.get(root.dataset.link);
    // The book has a Python of its own, for a widget that needs nothing but NumPy.
    const ask = model ? asker(model) : data.inBook && window.mlmetricsBook?.(data.inBook);
    const works = Boolean(ask) || !data.needsPython;
    live.style.display = works ? "" : "none";
    still.style.display = works ? "none" : "";
    connect({ model, ask });
  }
  addEventListener(`mlmetrics-${root.dataset.link}`, refresh);
  refresh();
}

if (window.DecompressionStream && CSS.supports("container-type", "size")) start();
