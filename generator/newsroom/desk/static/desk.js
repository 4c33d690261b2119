// Every page works as a plain form. This saves button presses, and fetches varied stories.
(() => {
  document.addEventListener("change", ({ target }) => {
    const form = target.form;
    if (!form?.matches("[data-instant]")) return;
    if (target.name === "dataset" && form.elements.period) form.elements.period.value = "";
    sessionStorage.focused = target.id;
    document.body.classList.add("waiting");
    form.requestSubmit();
  });
  addEventListener("pageshow", () => document.body.classList.remove("waiting"));
  document.getElementById(sessionStorage.focused)?.focus({ preventScroll: true });
  delete sessionStorage.focused;

  const edit = document.getElementById("edit");
  if (edit) {
    let isSent = false;
    const isRefused = "unsaved" in edit.dataset;
    const isUnsaved = () =>
      isRefused || [...edit.querySelectorAll("textarea")].some((t) => t.value !== t.defaultValue);
    const show = () => edit.toggleAttribute("data-unsaved", isUnsaved());
    edit.addEventListener("input", show);
    edit.addEventListener("submit", (event) => {
      // A second click would conflict with the first.
      if (isSent) event.preventDefault();
      isSent = true;
      setTimeout(() => (isSent = false), 2000);
    });
    addEventListener("pageshow", show);
    addEventListener("beforeunload", (event) => {
      if (isUnsaved() && !isSent) event.preventDefault();
    });
  }

  // One at a time: while a model loads, they would take all the browser's connections.
  (async () => {
    for (const box of document.querySelectorAll("[data-varied]")) {
      const reply = await fetch(box.dataset.varied).catch(() => null);
      const html = (await reply?.text()) ?? "";
      if (reply?.ok) {
        box.innerHTML = html;
      } else {
        const page = new DOMParser().parseFromString(html, "text/html");
        const cause = page.querySelector("[role=alert]")?.textContent ?? "The desk did not answer.";
        box.querySelector(".hint").textContent = `This is the plain text. ${cause}`;
      }
      box.removeAttribute("aria-busy");
    }
  })();
})();
