/* global fobFill */
// Tries the filling scripts on each form of code_forms.html, and returns the number of forms and those that went wrong.
self.tryForms = async (markup) => {
  const code = "082915";
  const forms = new DOMParser().parseFromString(markup, "text/html").querySelectorAll("template[id]");
  const wrong = {};
  for (const form of forms) {
    document.body.innerHTML = form.innerHTML;
    for (const box of document.querySelectorAll("[data-times]")) {
      const boxes = Array.from({ length: box.dataset.times }, (_, place) => box.outerHTML.replaceAll("#", place + 1));
      box.outerHTML = boxes.join("");
    }
    const roots = Array.from(document.querySelectorAll("template"), (inner) =>
      Object.assign(inner.parentNode.attachShadow({ mode: "open" }), { innerHTML: inner.innerHTML }),
    );
    const inputs = [document, ...roots].flatMap((root) => [...root.querySelectorAll("input")]);
    document.querySelector("[autofocus], [data-click]")?.focus();
    self.fobLastCode = undefined;
    const before = inputs.map((input) => input.value);
    const wasFilled = await fobFill(code);
    const wanted = inputs.filter((input) => "fill" in input.dataset);
    const isRight =
      wasFilled === wanted.length > 0 &&
      wanted.map((input) => input.value).join("") === (wasFilled ? code : "") &&
      inputs.every((input, place) => wanted.includes(input) || input.value === before[place]);
    if (!isRight) wrong[form.id] = inputs.map((input) => input.value).join();
  }
  return { count: forms.length, wrong };
};
