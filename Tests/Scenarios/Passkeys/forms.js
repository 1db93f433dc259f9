/* global React, ReactDOM, Vue */
// Forms that ask for a code, next to fields that must stay empty. typed() returns the framework's own state.
{
  const resetPage = () => {
    document.body.innerHTML = "<input name=search><input name=zip_code><main><div></div></main>";
    return document.querySelector("main div");
  };

  const react = (count, attributes) => {
    const Form = () => {
      const [parts, setParts] = React.useState(Array(count).fill(""));
      self.typed = () => parts.join("");
      const change = (index) => (event) => setParts(Object.assign([...parts], { [index]: event.target.value }));
      return parts.map((value, key) => {
        const disabled = key > 0 && !parts[key - 1];
        return React.createElement("input", { ...attributes, key, value, disabled, onChange: change(key) });
      });
    };
    ReactDOM.render(React.createElement(Form), resetPage());
  };

  const vue = (count, attributes) => {
    const template = `<p><span v-for="(_, index) in parts"><input ${attributes} v-model="parts[index]"></span></p>`;
    const form = new Vue({ el: resetPage(), template, data: { parts: Array(count).fill("") } });
    self.typed = () => form.parts.join("");
  };

  self.showForm = {
    reactSingle: () => react(1, { autoComplete: "one-time-code" }),
    reactSplit: () => react(6, { maxLength: 1 }),
    vueSingle: () => vue(1, "name=totp"),
    vueSplit: () => vue(6, "style='width: 2em'"),
    amongTraps() {
      resetPage().innerHTML = `
        <p style="visibility: hidden"><input autocomplete=one-time-code></p><input placeholder="Search code">
        <input name=otp_trap style="position: absolute; left: -999px"><input name=otp_short maxlength=4>
        <label>Email verification code <input value=kept></label><input name=otp readonly>
        <input type=password name=verifyPassword value=kept>`;
      document.querySelector("[type=password]").focus();
      self.typed = () => Array.from(document.querySelectorAll("input"), (input) => input.value).join("").slice(4, -4);
    },
    clicked() {
      resetPage().innerHTML = "<input name=referral_code><label>Enter the digits <input name=answer></label>";
      document.querySelector("[name=answer]").focus();
      self.typed = () => document.querySelector("[name=answer]").value;
    },
    slowBoxes() {
      const form = resetPage();
      form.innerHTML = "<input maxlength=1>" + "<input maxlength=1 disabled>".repeat(5);
      form.oninput = ({ target }) => setTimeout(() => ((target.nextSibling || {}).disabled = false), 50);
      self.typed = () => Array.from(form.children, (input) => input.value).join("");
    },
    inOwnFrame() {
      const page = resetPage().appendChild(document.createElement("iframe")).contentDocument;
      // Firefox 140 replaces a new frame's document unless it has been written to.
      page.write("<body>");
      page.close();
      const shadow = page.body.attachShadow({ mode: "open" });
      shadow.innerHTML = "<label>Verification code <input></label>";
      self.typed = () => shadow.querySelector("input").value;
    },
  };
}
