// Selecting a sentence opens its evidence, which is in the page already, under its paragraph.
(() => {
  const panelOf = (sentence) => {
    const passage = sentence.closest(".passage");
    const number = [...passage.querySelectorAll(".sentence")].indexOf(sentence);
    return passage.querySelectorAll(".evidence")[number];
  };
  const openIn = (node) => node.closest(".story")?.querySelector(".sentence[aria-expanded=true]");
  const show = (sentence, isOpen) => {
    sentence.setAttribute("aria-expanded", isOpen);
    panelOf(sentence).hidden = !isOpen;
  };
  const close = (sentence) => {
    show(sentence, false);
    sentence.focus({ preventScroll: true });
  };
  const select = (sentence) => {
    const open = openIn(sentence);
    const top = sentence.getBoundingClientRect().top;
    if (open) show(open, false);
    if (open === sentence) return;
    show(sentence, true);
    // Closing a panel above must not move the sentence from under the reader's finger.
    scrollBy(0, sentence.getBoundingClientRect().top - top);
    const panel = panelOf(sentence);
    panel.querySelectorAll(".cells").forEach((box) => {
      const own = box.querySelector(".own");
      if (own) box.scrollTop = own.offsetTop - box.clientHeight / 2;
    });
    const hidden = panel.getBoundingClientRect().bottom - innerHeight + 16;
    if (hidden > 0) scrollBy(0, Math.min(hidden, Math.max(top - 16, 0)));
  };

  document.addEventListener("click", ({ target }) => {
    const sentence = target.closest(".story .sentence");
    if (sentence) select(sentence);
    else if (target.closest(".evidence .close")) close(openIn(target));
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if ((key === "Enter" || key === " ") && target.matches(".story .sentence")) {
      event.preventDefault();
      select(target);
    } else if (key === "Escape" && openIn(target)) {
      close(openIn(target));
    }
  });
})();
