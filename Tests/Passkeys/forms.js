/* global React, ReactDOM, Vue */
// Forms that ask for a code, beside decoys. typed() gives what the framework's own state holds.
{
  const fresh = () => {
    document.body.innerHTML = "<input name=search><input name=zip_code><main><div></div></main>";
    return document.querySelector("main div");
  };

  const react = (count, attributes) => {
    const Form = () => {
      const [parts, setParts] = React.useState(Array(count).fill(""));
      self.typed = () => parts.join("");
      const change = (place) => (event) => setParts(Object.assign([...parts], { [place]: event.target.value }));
      return parts.map((value, key) => {
        const disabled = key > 0 && !parts[key - 1];
        return React.createElement("input", { ...attributes, key, value, disabled, onChange: change(key) });
      });
    };
    ReactDOM.render(React.createElement(Form), fresh());
  };

  const vue = (count, attributes) => {
    const template = `<p><span v-for="(_, place) in parts"><input ${attributes} v-model="parts[place]"></span></p>`;
    const form = new Vue({ el: fresh(), template, data: { parts: Array(count).fill("") } });
    self.typed = () => form.parts.join("");
  };

  self.showForm = {
    reactSingle: () => react(1, { autoComplete: "one-time-code" }),
    reactSplit: () => react(6, { maxLength: 1 }),
    vueSingle: () => vue(1, "name=totp"),
    vueSplit: () => vue(6, "style='width: 2em'"),
    inOwnFrame() {
      const { body } = fresh().appendChild(document.createElement("iframe")).contentDocument;
      const shadow = body.attachShadow({ mode: "open" });
      shadow.innerHTML = "<label>Verification code <input></label>";
      self.typed = () => shadow.querySelector("input").value;
    },
  };
}
