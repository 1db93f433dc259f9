// The words by which forms ask for a one-time code, or for something that only looks like one.
(function () {
  "use strict";

  /** @typedef {"app" | "otherCode" | "otherThing" | "secondFactor" | undefined} Topic What a text asks for. */

  // Patterns are tried on the result of `normalized`, and "_" stands for the edge of a word.
  /** @type {(...lines: string[]) => RegExp} */
  const anyOf = (...lines) => new RegExp(lines.join("|").replace(/_/g, "(?:(?<![\\p{L}])|(?![\\p{L}]))"), "u");

  const words = {
    app: anyOf(
      "_[th]otp|aut[h]?enti(c|k|fic|fik)at(o|eu)r|autenticador|_authy_|_g ?auth_|_google ?(auth|code)|_ga code",
      "_app(s|li|lication|licazione)?_|aplica[ct]|aplikac|uygulama|sovellu|_appen_|generat(or|ed)|steam guard",
      "приложени|аутентификатор|застосун|アプリ|谷歌|验证器|驗證器|应用|應用|앱",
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
    // This is also the name of a card's three digits.
    securityCode: anyOf("^(security ?code|sicherheitscode)$", "^(code|codigo|codice) d[ei] (se[cg]ur|sicur)\\p{L}*$"),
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
      "gonderil|gonderdik|dikirim|odesla|zaslan|_đa gui_",
      "смс|отправ|送信|メール|短信|簡訊|邮箱|邮件|手机验证码|已发送|문자|발송|이메일",
    ),
    sendButton: anyOf("^(send|get|request) (the )?(code|otp)$|_resend|erneut senden|renvoyer|reenviar|(获取|发送)验证码|再送"),
    // Things that are called a code too.
    otherCode: anyOf(
      "promo|coupon|voucher|discount|_gift|redeem|referr|_invit|_zip|_post(al| ?code)|_plz_|postleitzahl",
      "(credit|debit|your|payment) card|_card (number|security|verif|code)|_c[vs][cv]|_ccv",
      "(?<!re |re|h )captcha|anti ?spam",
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

  /** @type {(circles: string[][]) => Topic} The nearest text that names a kind of code decides. */
  function topicAround(circles) {
    const topics = circles.map((sentences) => sentences.map(topicOf));
    /** @type {Topic[]} */
    const decisive = ["app", "otherCode", "otherThing"];
    const nearest = topics.map((circle) => decisive.find((topic) => circle.includes(topic))).find(Boolean);
    const isSecondFactor = topics.flat().includes("secondFactor");
    return isSecondFactor && (!nearest || nearest === "otherThing") ? "secondFactor" : nearest;
  }

  Object.assign(globalThis, { fobWords: { normalized, topicAround, topicOf, words } });
})();
