// Finds a page's one-time-code field and types into it. It is injected into a tab only when the user asks for a code.
// A code in the wrong field is worse than no code, so it needs strong evidence, and it never replaces text.
(function () {
  "use strict";

  /** @typedef {HTMLInputElement} Input */
  /** @typedef {Input[]} Field One input, or the boxes of a split field. */
  /** @typedef {"app" | "otherCode" | "otherThing" | "secondFactor" | undefined} Topic What a text asks for. */

  // The vocabulary. Patterns are tried on the result of `normalized`, and "_" stands for the edge of a word.

  /** @type {(...lines: string[]) => RegExp} */
  const anyOf = (...lines) => new RegExp(lines.join("|").replace(/_/g, "(?:(?<![\\p{L}])|(?![\\p{L}]))"), "u");

  const words = {
    app: anyOf(
      "_[th]otp|aut[h]?enti(c|k|fic|fik)at(o|eu)r|autenticador|_authy_|_g ?auth_|_google ?(auth|code)|_ga code",
      "_app(s|li|lication|licazione)?_|aplica[ct]|aplikac|uygulama|sovellu|_appen_|generat(or|ed)|steam guard",
      "приложени|аутентификатор|застосун|アプリ|验证器|驗證器|应用|應用|앱",
    ),
    secondFactor: anyOf(
      "_otp|otp_|_otc_|2 ?fa_|2fa|_mfa|_tfa_|_2sv_|_a2f_|_one ?time ?(code|pass|pin|token)|_single use code",
      "(two|2|second|2nd|multi) ?(factor|step|fa_)|(zwei|2|zweiter) ?(faktor|stufig)|einmal ?(code|pass|kenn)",
      "(deux|double|dos|dois|duas|due|doble) (facteur|etape|authenti|factor|paso|fator|etapa|fattori)",
      "usage unique|un solo uso|uso unico|monouso|eenmalig|tweestaps|tweefactor|engangs|tvafaktor",
      "jednorazow|dwuskladnik|dvou?fa[kz]",
      "одноразов|двухфактор|двофактор|ワンタイム|[2二](段階|要素)|两步|兩步|双重|雙重|二次验证|动态(口令|码|密码|验证码)|2단계|일회용",
    ),
    verificationCode: anyOf(
      "(verif\\p{L}*|auth(ent\\p{L}*)?|security|login|sign in|confirm\\p{L}*|digit|token) ?code|pass ?code",
      "(bestatigungs|sicherheits|verifizierungs|anmelde|beveiligings|verifierings|sakerhets|bekreftelses) ?[ck]od",
      "(code|codigo|codice|kod) (d[aei]? )?(verif|aut[h]?enti|se[cg]ur|sicurezza|confirm|validat|weryfik|uwierzyt)",
      "[68] ?(digit|stellig|chiffre|cifre|cijfer|cyfr)|six digit|dogrulama kod|overovaci kod|ma xac (thuc|minh)",
      "код (подтвержд|проверки|безопасн|аутентиф|підтвердж)|проверочныи код|(認証|確認)コード|验证码|驗證碼|인증 ?(코드|번호)",
    ),
    code: anyOf("_(code|codigo|codice|kod|kode|koodi|kodu|token|digits)_|код|コード|代码|代碼|코드"),
    // "Code" or "Enter your code", but not "Product code".
    bareCode: anyOf(
      "^((please|enter|type|your|the|le|votre|el|il|введите|auth|authentication|security|verification) )*" +
        "(code|codigo|codice|kod|kode|koodi|token|код|コード|코드)( (here|eingeben|input|field|required))?$",
    ),
    recovery: anyOf(
      "recover|back ?up|scratch|emergency|rescue|wiederherstell|notfall|ersatzcode|recupera|secours|respaldo|herstel",
      "odzyskiw|zapasow|восстановл|резервн|リカバリ|バックアップ|回復|恢复|备用|備用|복구|백업",
    ),
    sent: anyOf(
      "_sms|sms_|text message|whats ?app|_(sent|texted|e?mailed)_|_inbox|check your (e ?)?mail|_e? ?mail ?(otp|code)",
      "_(e ?mail|phone|mobile) (verif|confirm|one time)|(by|via|per|par|por|from your|in your) (e ?mail|text|correo)",
      "(verify|confirm) your (e ?mail|phone|mobile|number)",
      "gesendet|geschickt|envoye|enviad|enviamos|inviat|verzonden|gestuurd|wyslal|wyslan|skickat",
      "смс|отправ|送信|メール|短信|簡訊|邮箱|邮件|手机验证码|已发送|문자|이메일",
    ),
    sendButton: anyOf("^(send|get|request) (the )?(code|otp)$|_resend|erneut senden|renvoyer|reenviar|(获取|发送)验证码|再送"),
    // Things that are called a code too.
    otherCode: anyOf(
      "promo|coupon|voucher|discount|_gift|redeem|referr|_invit|_zip|_post(al| ?code)|_plz_|postleitzahl",
      "(credit|debit|your|payment) card|_card (number|security|verif|code)|_c[vs][cv]|(?<!re |re|h )captcha|anti ?spam",
      "(the|this) (image|picture)|licen[cs]e|product (key|code)|serial|activation|_tracking|booking|lottery|lotto",
      "birth|_sort code|_(game|room|meeting|class|pairing|device) (code|pin|id)|shown on your (tv|device)",
      "gutschein|rabatt|cupon|cupom|reduction|kreditkarte|cryptogramme|tarjeta|промокод|картинк|图形|图片|クーポン",
    ),
    // Fields that may have "OTP" or "2FA" in their name, and still do not take a code.
    otherField: anyOf(
      "search|filter|_query_|_suche|recherche|buscar|secret|_seed_|_key_|schlussel|_ur[il]_|_api_|access token",
      "_(user|nick|device)? ?name_|_user ?(id|label)_|_alias_|_issuer|_description|_comment|_message_|_address",
      "_(phone|mobile|telephone)( number)?$|_e? ?mail$|_qty|quantit|_amount|_price|_card_",
      "_(country|area|language) code",
      "_(date|day|month|year|dob|dd|mm|yy|yyyy)_|_(period|interval|window|length|timeout|lifetime|attempts)_|number of",
    ),
    // Beside these, a security or confirmation code belongs to a card or a booking.
    order: anyOf("_cc_|card ?(n|holder)|expir|kartennummer|numero de (carte|tarjeta)|_iban|last ?name|surname"),
    login: anyOf("user|login|mail|pass|recover|back ?up"),
    password: anyOf("password|passwort|kennwort|mot de passe|contrasena|senha|wachtwoord|пароль|パスワード|密码|비밀번호"),
    oneTimePassword: anyOf("(one ?time|einmal|otp|одноразовыи|ワンタイム|动态) ?(pass|kenn|пароль|パス|密码)|unique|unico|uso_"),
    pin: anyOf("_m?pin_|_pincode_|пин|暗証"),
    or: anyOf("_(or|oder|ou|o|oppure|lub|eller|или)_|または|或|또는"),
    // A sentence about what to do otherwise says nothing about this field.
    aside: anyOf("_(if|lost|lose|also|instead|unable|trouble|cannot|can t|don t|didn t|falls|wenn|verloren|si|perdu)_"),
  };

  /** @type {(text: string) => string} Lowercase words without accents: "user[otpCode]" becomes "user otp code". */
  const normalized = (text) =>
    text
      .replace(/(\p{Ll})(\p{Lu})|(\p{Lu}{2})(\p{Lu}\p{Ll})/gu, "$1$3 $2$4")
      .toLowerCase()
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "")
      .normalize("NFC")
      .replace(/\S+@\S+|qr.?code/g, " ")
      .replace(/(?<=\p{L}) ?\/ ?/gu, " or ")
      .replace(/ł/g, "l")
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim();

  /** @type {(text: string) => Topic} */
  function topicOf(text) {
    const has = (/** @type {keyof typeof words} */ kind) => words[kind].test(text);
    const isSecondFactor = has("secondFactor");
    const isApp = has("app") && !/whats ?app/.test(text);
    const takesEither = has("or") && (isApp || isSecondFactor || has("verificationCode") || /auth/.test(text));
    if (has("recovery") && !takesEither) return "otherCode";
    if (has("sent") && !(isApp && (has("or") || !has("recovery")))) return "otherCode";
    if (has("otherCode") && !isApp && !isSecondFactor) return "otherThing";
    // "App" alone is too common a word, and an app token is for an API.
    const hasCode = has("verificationCode") || (has("code") && !text.includes("token"));
    if (isApp && (isSecondFactor || hasCode || /otp|auth?enti/.test(text))) return "app";
    return isSecondFactor ? "secondFactor" : undefined;
  }

  // Reading the page, through shadow roots and the frames of its own origin.

  /** @type {(element: any) => ShadowRoot | null} Each browser has its own way into a closed root. */
  const shadowOf = (element) =>
    element.shadowRoot ??
    element.openOrClosedShadowRoot ??
    ("offsetWidth" in element ? /** @type {any} */ (globalThis).chrome?.dom?.openOrClosedShadowRoot(element) : null);

  /** @type {(node: any) => Element | undefined} */
  const parentOf = (node) => node.parentElement ?? node.parentNode?.host;

  /** @type {(node: Element) => Element[]} The nearest comes first. */
  function ancestorsOf(node) {
    const parent = parentOf(node);
    return parent ? [parent, ...ancestorsOf(parent)] : [];
  }

  /** @type {(element: any) => boolean} */
  const isRendered = (element) => element.checkVisibility({ visibilityProperty: true });

  /** @type {(root: Document | ShadowRoot) => Input[]} A frame of another origin has no contentDocument. */
  const inputsIn = (root) =>
    Array.from(root.querySelectorAll("*")).flatMap((/** @type {any} */ element) => {
      if (element.localName === "input") return [element];
      const inner = element.contentDocument ? isRendered(element) && element.contentDocument : shadowOf(element);
      return inner ? inputsIn(inner) : [];
    });

  /** @type {(input: Input) => boolean} */
  const hasFocus = (input) => /** @type {Document} */ (input.getRootNode()).activeElement === input;

  /** @type {(input: Input) => boolean} */
  const isMarkedOneTime = (input) => /one-time-code/i.test(input.getAttribute("autocomplete") ?? "");

  /** @type {(input: any) => boolean} Some widgets draw boxes of their own, over an input that cannot be seen. */
  function isInView(input) {
    const { width, right, bottom } = input.getBoundingClientRect();
    const view = input.ownerDocument.defaultView;
    if (!view?.innerWidth || !isRendered(input) || input.closest("[inert]")) return false;
    if (right + view.scrollX <= 0 || bottom + view.scrollY <= 0) return false;
    if (hasFocus(input)) return true;
    const isTrap = input.tabIndex < 0 && input.closest("[aria-hidden=true]");
    return width > 8 && !isTrap && (isMarkedOneTime(input) || input.checkVisibility({ opacityProperty: true }));
  }

  const controlsAndMargins = "a, button, summary, select, nav, footer, [role=button], [role=link], [role=tab]";
  const textInputs = "input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button])";

  /** @type {(node: any, field: Field) => string} Links, buttons and other fields are about something else. */
  function textIn(node, field) {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(controlsAndMargins)) return "";
    if (node.localName === "label" && node.control && !field.includes(node.control)) return "";
    const isOtherFields = node.querySelector(textInputs) && !ancestorsOf(field[0]).includes(node);
    if (isOtherFields) return "";
    const { display } = getComputedStyle(node);
    if (display === "none") return "";
    const children = [...(shadowOf(node)?.childNodes ?? []), ...node.childNodes];
    const text = children.map((child) => textIn(child, field)).join("");
    return display === "inline" && node.localName !== "br" ? text : `\n${text}\n`;
  }

  /** @type {(elements: Element[], names: string[]) => string[]} */
  const attributesOf = (elements, names) =>
    elements.flatMap((element) => names.map((name) => element.getAttribute(name) ?? ""));

  /** @type {(input: Input) => Element[]} A web component has the attributes that its input would have. */
  const withHost = (input) => [input, /** @type {ShadowRoot} */ (input.getRootNode()).host].filter(Boolean);

  /** @type {(field: Field, all: Input[]) => string[]} What the user reads as the field's name. */
  function labelsOf(field, all) {
    const [input] = field;
    const root = /** @type {Document} */ (input.getRootNode());
    const ids = input.getAttribute("aria-labelledby")?.split(" ") ?? [];
    const elements = [...(input.labels ?? []), ...ids.map((id) => root.getElementById(id))];
    const texts = elements.map((element) => element?.textContent ?? "");
    if (elements.length === 0) {
      // Many labels are not tied to their field. They are the only short text in a wrapper that holds no other field.
      const others = all.filter((other) => !field.includes(other));
      const wrappers = ancestorsOf(input).slice(0, 4).filter((each) => !others.some((other) => each.contains(other)));
      const text = wrappers.map((wrapper) => textIn(wrapper, field).trim()).find(Boolean) ?? "";
      if (text.length < 40 && !/\n|\.$/.test(text)) texts.push(text);
    }
    texts.push(...attributesOf(withHost(input), ["aria-label", "label", "placeholder", "title"]));
    return texts.map(normalized).filter((text) => /\p{L}{2}|[^ -~]/u.test(text.replace(/\bx+\b/g, "")));
  }

  /** @type {(input: Input) => string[]} What the page's code calls the field. */
  const namesOf = (input) =>
    attributesOf(withHost(input), ["name", "id", "formcontrolname", "ng-model", "data-testid"])
      .map(normalized)
      .filter(Boolean);

  /** @type {(input: Input) => string} A quick summary, for a field that is only a neighbor. */
  const ownWordsOf = ({ type, name, id, autocomplete, placeholder, labels }) =>
    normalized([type, name, id, autocomplete, placeholder, labels?.[0]?.textContent].join(" "));

  const surroundingElementLimit = 400;

  /** @type {(field: Field) => string[][]} The sentences around a field, in ever wider circles. */
  function surroundingsOf(field) {
    const texts = [];
    for (const ancestor of ancestorsOf(field[0])) {
      if (ancestor.getElementsByTagName("*")[surroundingElementLimit]) break;
      const text = textIn(ancestor, field);
      if (text.replace(/\s+/g, " ").length > 1200) break;
      texts.push(text);
      if (ancestor.matches("dialog, [role=dialog], body")) break;
    }
    return [...texts, field[0].ownerDocument.title].map((text) =>
      text
        .split(/\n|(?<=[.?!])\s|(?<=[。？])/)
        .filter((sentence) => !/[?？]\s*$/.test(sentence))
        .map(normalized)
        .filter((sentence) => sentence && !words.aside.test(sentence)),
    );
  }

  /** @type {(circles: string[][]) => Topic} The nearest text that names a kind of code decides. */
  function topicAround(circles) {
    const topics = circles.map((sentences) => sentences.map(topicOf));
    /** @type {Topic[]} */
    const decisive = ["app", "otherCode", "otherThing"];
    const nearest = topics.map((circle) => decisive.find((topic) => circle.includes(topic))).find(Boolean);
    const isSecondFactor = topics.flat().includes("secondFactor");
    return isSecondFactor && (!nearest || nearest === "otherThing") ? "secondFactor" : nearest;
  }

  /** @type {(input: Input) => boolean} A captcha may be called a verification code, but it has a picture. */
  function isBesideCaptcha(input) {
    const place = input.getBoundingClientRect();
    return Array.from(ancestorsOf(input).slice(0, 3).pop()?.querySelectorAll("img, canvas") ?? []).some((picture) => {
      const { width, height, top, bottom } = picture.getBoundingClientRect();
      const isStripInRow = width >= 60 && width > 1.8 * height && top < place.bottom && bottom > place.top;
      return isStripInRow || /captcha/i.test(attributesOf([picture], ["id", "class", "alt", "src"]).join());
    });
  }

  /** @type {(input: Input) => boolean} An authenticator's code is never sent, nor sent again. */
  const isBesideSendButton = (input) =>
    ancestorsOf(input)
      .slice(0, 3)
      .filter((ancestor, depth) => depth === 0 || ancestor.querySelectorAll(textInputs).length === 1)
      .flatMap((ancestor) => Array.from(ancestor.querySelectorAll("button, a")))
      .some((button) => isRendered(button) && words.sendButton.test(normalized(button.textContent ?? "")));

  // Judging fields.

  const shortestCode = 5;
  const longestCode = 10;

  /** @type {(input: Input, all: Input[]) => Field} The boxes of a split field, or else the input alone. */
  function fieldOf(input, all) {
    const { width, top, height } = input.getBoundingClientRect();
    const index = all.indexOf(input);
    const boxes = all.slice(Math.max(0, index - longestCode), index + longestCode + 1).filter((other) => {
      if (input.maxLength === 1 && other.maxLength === 1) return true;
      const place = other.getBoundingClientRect();
      return Math.abs(place.width - width) < 3 && Math.abs(place.top - top) < height / 2;
    });
    if (boxes.length === 1) return boxes;
    for (const ancestor of ancestorsOf(input)) {
      const field = boxes.filter((box) => ancestorsOf(box).includes(ancestor));
      const capacity = field.length * lengthOfPart(field);
      if (field.length > 1 && capacity >= shortestCode) return capacity <= longestCode ? field : [input];
    }
    return [input];
  }

  /** @type {(field: Field) => number} A split field takes one character in each box, or groups such as 123 456. */
  const lengthOfPart = (field) =>
    field.length < shortestCode && field.every(({ maxLength }) => maxLength === field[0].maxLength && maxLength < 5)
      ? field[0].maxLength
      : 1;

  /** @type {(pattern: string) => boolean} Browsers ignore a pattern that is not valid. */
  function allowsCode(pattern) {
    try {
      return ["123456", "123 456", "12345678", "2BCD3"].some((code) => new RegExp(`^(?:${pattern})$`, "u").test(code));
    } catch {
      return true;
    }
  }

  /** @type {(field: Field) => boolean} Whether the markup alone rules a code out. */
  function cannotTakeCode([input, ...otherBoxes]) {
    const isTooShort = input.maxLength >= 0 && input.maxLength < shortestCode;
    const hasOtherForm = isTooShort || input.minLength > longestCode || !allowsCode(input.pattern || ".*");
    const isSearch = input.matches("[role=combobox], [role=searchbox], [role=search] *");
    return input.disabled || isSearch || (otherBoxes.length === 0 && hasOtherForm);
  }

  /** @type {(input: Input) => boolean} */
  const hasOtherPurpose = (input) =>
    /email|name$|username|\btel|\bcc-|postal|address|country|bday|url|organization/i.test(
      input.getAttribute("autocomplete") ?? "",
    );

  /** @type {(label: string, input: Input) => boolean} */
  function labelsSomethingElse(label, input) {
    const topic = topicOf(label);
    if (topic === "otherCode" || topic === "otherThing") return true;
    // A whole sentence that asks for a code may well mention a phone or a key.
    const asksForCode = words.code.test(label) && label.split(" ").length > 5;
    const isOneTime = words.oneTimePassword.test(label) || (isMarkedOneTime(input) && input.type !== "password");
    const isPassword = words.password.test(label) && !isOneTime;
    return !asksForCode && (isPassword || words.otherField.test(label));
  }

  /** @type {(names: string[], labels: string[]) => boolean} A clear label outweighs a name such as "totp_key". */
  function namesSomethingElse(names, labels) {
    const isClearlyLabeled = labels.some((text) => words.secondFactor.test(text) || words.verificationCode.test(text));
    const namesOtherField = names.some((name) => words.otherField.test(name));
    return names.some((name) => topicOf(name)?.startsWith("other")) || (namesOtherField && !isClearlyLabeled);
  }

  /** How sure it is that a field takes an authenticator's code. */
  const Rank = { none: 0, hinted: 1, bareCode: 2, verificationCode: 3, secondFactor: 4, app: 5 };

  /** @type {(field: Field, all: Input[]) => number} */
  function rankOf(field, all) {
    const [input] = field;
    if (cannotTakeCode(field)) return Rank.none;
    const labels = labelsOf(field, all);
    const names = namesOf(input);
    if (labels.some((label) => labelsSomethingElse(label, input))) return Rank.none;
    if (labels.map(topicOf).includes("app")) return Rank.app;
    if (hasOtherPurpose(input) || namesSomethingElse(names, labels)) return Rank.none;
    if (names.map(topicOf).includes("app")) return Rank.app;

    const signs = signsOf(field, all, labels, names);
    // Most of a long form's fields end here, before their surroundings are read.
    if (!signs.isHinted && !hasFocus(input) && signs.neighbors.length > 0) return Rank.none;
    const context = contextOf(field);
    // A recovery code is longer, so beside a field for six digits it is only mentioned.
    const takesSix = field.length === 6 || input.maxLength === 6;
    const isOtherCode = context.topic === "otherCode" && (!takesSix || context.says(words.sent));
    if (isOtherCode || (context.topic !== "app" && isBesideSendButton(input))) return Rank.none;
    const rank = rankBySigns(field, signs, context);
    // The text around a field sets it above an equal one that may be for an SMS.
    return rank && context.topic === "app" ? rank + 0.5 : rank;
  }

  /** @param {Field} field @param {Input[]} all @param {string[]} labels @param {string[]} names */
  function signsOf(field, all, labels, names) {
    const [input] = field;
    const says = (/** @type {RegExp} */ pattern) => [...labels, ...names].some((text) => pattern.test(text));
    const isNumeric = /tel|number|numeric|0-9|\\d/.test(`${input.type} ${input.inputMode} ${input.pattern}`);
    const hasCodeLength = input.maxLength >= 6 && input.maxLength <= 8;
    const isMarked = isMarkedOneTime(input) || /(?<![a-z])(t?otp|2fa|mfa)/i.test(input.className);
    const hasCodeWord = [words.code, words.verificationCode, words.secondFactor, words.pin].some(says);
    const resemblesCode = field.length > 1 || isNumeric || hasCodeLength || hasCodeWord;
    const neighbors = all.filter((other) => other.form === input.form && !field.includes(other));
    return {
      labels,
      says,
      neighbors,
      isMarked,
      resemblesCode,
      isHinted: isMarked || resemblesCode,
      hasCodeShape: isNumeric && hasCodeLength,
      isAlone: neighbors.every((other) => words.login.test(ownWordsOf(other))),
    };
  }

  /** @param {Field} field */
  function contextOf(field) {
    const circles = surroundingsOf(field);
    const topic = topicAround(circles);
    const says = (/** @type {RegExp} */ pattern) => circles.flat().some((text) => pattern.test(text));
    const isSecondFactor = topic === "app" || topic === "secondFactor";
    return { topic, says, isSecondFactor, asksForCode: isSecondFactor || says(words.verificationCode) };
  }

  /** @typedef {ReturnType<typeof signsOf>} Signs */
  /** @typedef {ReturnType<typeof contextOf>} Context */

  /** @type {(field: Field, signs: Signs, context: Context) => number} For a field that does not name an app. */
  function rankBySigns(field, signs, context) {
    const [input] = field;
    const { says, labels, neighbors } = signs;
    if (says(words.secondFactor)) return Rank.secondFactor;
    const saysVerificationCode = says(words.verificationCode) && says(words.code);
    if (!context.isSecondFactor) {
      // Widgets for PINs and for one-time codes are the same, so only the words tell them apart.
      const isPIN = !saysVerificationCode && (context.says(words.pin) || (says(words.pin) && !signs.isMarked));
      // Some forms mark any field as a one-time code, only to turn the browser's autofill off.
      const isOrdinary = labels.length > 0 && !signs.resemblesCode && !signs.isAlone;
      if (isPIN || isOrdinary || context.topic === "otherThing") return Rank.none;
    }
    if (signs.isMarked) return Rank.secondFactor;

    const isMasked = input.type === "password" && field.length === 1;
    const mayBePassword = isMasked && !saysVerificationCode && !(context.isSecondFactor && signs.resemblesCode);
    const isSplit = field.length > 1;
    const isCode = says(words.verificationCode) || (isSplit && (context.asksForCode || areCodeBoxes(field, signs)));
    const rank = isCode ? Rank.verificationCode : isSplit ? Rank.none : rankOfPlainField(input, signs, context);
    if (!rank || mayBePassword || isBesideCaptcha(input)) return Rank.none;
    return neighbors.some((other) => words.order.test(ownWordsOf(other))) ? Rank.none : rank;
  }

  /** @type {(field: Field, signs: Signs) => boolean} Six small boxes, which are no row of a table or a game. */
  function areCodeBoxes(field, { labels, says, neighbors }) {
    const [{ offsetWidth, maxLength, name }] = field;
    const isPartOfGrid = neighbors.some((other) => other.offsetWidth === offsetWidth && offsetWidth < 80);
    const isUnnamed = labels.length === 0 && (maxLength === 1 || !name);
    const mayBeCode = isUnnamed || says(words.code) || says(/digit|character/);
    return field.length === 6 && !isPartOfGrid && mayBeCode && (maxLength === 1 || offsetWidth < 80);
  }

  /** @type {(input: Input, signs: Signs, context: Context) => number} Without a telling name, two signs must agree. */
  function rankOfPlainField(input, { labels, says, neighbors, isHinted, isAlone, hasCodeShape }, { asksForCode }) {
    const isBare = labels.length > 0 ? labels.some((text) => words.bareCode.test(text)) : says(words.bareCode);
    if (isBare && (asksForCode || isAlone || hasFocus(input) || hasCodeShape)) return Rank.bareCode;
    // The label may be in a language that is not listed here.
    if (says(words.bareCode) && (asksForCode || hasCodeShape)) return Rank.hinted;
    const hasOtherLabel = labels.length > 0 && ![words.code, words.pin].some(says);
    if (asksForCode && !hasOtherLabel && (isHinted || neighbors.length === 0)) return Rank.hinted;
    // The page's own autofocus is not the user's choice.
    const wasClicked = hasFocus(input) && !input.autofocus;
    const isAnonymous = labels.length === 0 && (isHinted || !input.name);
    return wasClicked && (isAnonymous || says(/digits/) || hasCodeShape) ? Rank.hinted : Rank.none;
  }

  /** @type {(input: Input) => boolean} An input mask fills an empty field with placeholders. */
  const isEmpty = (input) => !/[^\s_-]/.test(input.value) && !input.validity.badInput;

  /** @returns {Input[]} */
  const visibleInputs = () =>
    inputsIn(document).filter(({ type }) => /^(text|tel|number|password)$/.test(type)).filter(isInView);

  /** @returns {Field | undefined} The one best field, if it is empty. */
  function findField() {
    const all = visibleInputs();
    /** @type {Set<Input>} */
    const seen = new Set();
    const ranked = all.flatMap((input) => {
      if (seen.has(input)) return [];
      const field = fieldOf(input, all);
      for (const box of field) seen.add(box);
      return [{ field, rank: rankOf(field, all) }];
    });
    const top = Math.max(Rank.hinted, ...ranked.map(({ rank }) => rank));
    const best = ranked.filter(({ rank }) => rank === top).map(({ field }) => field);
    const empty = best.filter((field) => field.every(isEmpty));
    // Between equals, only the focus can decide.
    return empty.find((field) => field.some(hasFocus)) ?? (empty.length === 1 ? empty[0] : undefined);
  }

  // Typing.

  /** @type {(input: Input, text: string) => void} */
  function type(input, text) {
    input.focus();
    input.select();
    // execCommand fires the events of real typing, but it types wherever the focus is. Setting the value is the
    // fallback, which React also notices when it comes from an isolated world.
    if (!hasFocus(input) || !input.ownerDocument.execCommand("insertText", false, text)) {
      input.value = text;
      const options = { bubbles: true, composed: true, inputType: "insertText", data: text };
      input.dispatchEvent(new InputEvent("input", options));
    }
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @type {(field: Field, code: string) => string[] | undefined} What goes into each box, if the code fits. */
  function partsOf(field, code) {
    const length = field.length === 1 ? code.length : lengthOfPart(field);
    const isTooLong = field[0].maxLength >= 0 && field[0].maxLength < length;
    const losesLetters = field[0].type === "number" && /\D/.test(code);
    if (isTooLong || losesLetters || length * field.length !== code.length) return undefined;
    return field.map((_, index) => code.slice(index * length, (index + 1) * length));
  }

  /** @type {(code: string) => Promise<boolean>} With an empty code, it only reports whether there is a field. */
  async function fobFill(code) {
    let field = findField();
    if (!code || !field) return Boolean(field);
    const parts = partsOf(field, code);
    if (!parts) return false;
    const start = visibleInputs().indexOf(field[0]);
    for (const [index, part] of parts.entries()) {
      // A framework may enable the next box, or render them all again, a moment after each digit.
      for (let tries = 0; index > 0 && tries < 100; tries++) {
        await new Promise((resume) => setTimeout(resume, 10));
        if (!field[index]?.isConnected) {
          const all = visibleInputs();
          field = all[start] ? fieldOf(all[start], all) : [];
        }
        if (field.length !== parts.length || !field[index].disabled) break;
      }
      if (field.length !== parts.length || field[index].disabled || !isEmpty(field[index])) return false;
      type(field[index], part);
    }
    return true;
  }

  Object.assign(globalThis, { fobFill });
})();
