// The practice drill. Python sets each problem and judges each answer.

function mount(live, { words }) {
  live.classList.add("mm-drill");
  live.innerHTML = `<div data-part="problem"></div><form class="mm-row">
    <label>${words.answer} <input type="text" autocomplete="off" autocapitalize="off" placeholder="0.125, 1/8, 12.5%"></label>
    <button class="mm-main">${words.check}</button><button type="button">${words.next}</button></form>
    <div data-part="reply" role="status"></div><div data-part="tally"></div>`;
  const input = live.querySelector("input");
  const status = live.querySelector("[role=status]");
  let ask;

  const send = async (request) => show(await ask(request, undefined, status));
  function show(reply) {
    if (reply.error) return (status.textContent = reply.error);
    for (const part of live.querySelectorAll("[data-part]")) part.innerHTML = reply[part.dataset.part];
  }

  live.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    send({ do: "check", answer: input.value });
  });
  live.querySelector("[type=button]").addEventListener("click", () => {
    input.value = "";
    input.focus({ preventScroll: true });
    send({ do: "next" });
  });
  // In a notebook, Shift+Enter would run the cell again, and so forget the tally.
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.stopPropagation();
    event.preventDefault();
    input.form.requestSubmit();
  });
  return (python) => {
    python.model?.on("msg:custom", show); // for another view of it
    if ((ask = python.ask)) send({ do: "show" });
  };
}
