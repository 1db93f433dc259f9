// Supplies navigator.credentials in a page's own world, wrapping the browser's own if it has one.
// This script is not trusted. It only passes options on as JSON, and a bridge in an isolated world reports the origin.
(function () {
  "use strict";

  /** @typedef {Record<string, any>} Loose */
  /** @typedef {(value: any, path: string) => any} Converter */

  // document.open() runs this again in the same global.
  const installedMarker = Symbol.for("fob.passkeys");
  if (!self.isSecureContext || installedMarker in Navigator.prototype) return;
  Object.defineProperty(Navigator.prototype, installedMarker, { value: true });

  /** @type {Loose} */
  const globals = self;
  const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;
  const { parse, stringify } = JSON;
  const { atob, btoa, CustomEvent, DOMException, Promise } = self;

  // Binary values

  /** @type {Converter} */
  function encode(value, path) {
    const isBuffer = Object.prototype.toString.call(value) === "[object ArrayBuffer]";
    if (!isBuffer && !ArrayBuffer.isView(value)) throw new TypeError(`${path} must be an ArrayBuffer or a view.`);
    const bytes = isBuffer ? new Uint8Array(value) : new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    if (bytes.length > 1 << 20) throw new TypeError(`${path} is too long.`);
    let characters = "";
    for (const byte of bytes) characters += String.fromCharCode(byte);
    return btoa(characters).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
  }

  /** @param {any} value @returns {ArrayBuffer} */
  function decode(value, path = "A value") {
    const encoded = `${value}`;
    if (!/^[\w-]*$/.test(encoded) || encoded.length % 4 === 1) {
      throw new DOMException(`${path} is not base64url.`, "EncodingError");
    }
    const characters = atob(encoded.replace(/-/g, "+").replace(/_/g, "/"));
    const bytes = new Uint8Array(characters.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
    return bytes.buffer;
  }

  // Options, converted as WebIDL does

  /** @type {Converter} */
  const text = (value) => `${value}`;

  /** @type {(convert: Converter) => Converter} */
  const listOf = (convert) => (value, path) => {
    if (Object(value) !== value || !value[Symbol.iterator]) throw new TypeError(`${path} must be a sequence.`);
    return Array.from(value, (item, index) => convert(item, `${path}[${index}]`));
  };

  /** @type {(convert: Converter) => Converter} */
  const recordOf = (convert) => (value, path) => {
    if (Object(value) !== value) throw new TypeError(`${path} must be an object.`);
    return Object.fromEntries(Object.keys(value).map((key) => [key, convert(value[key], path)]));
  };

  /** @type {(required: Record<string, Converter>, optional?: Record<string, Converter>) => Converter} */
  const dictionary = (required, optional) => (value, path) => {
    const given = value === undefined || value === null ? {} : value;
    if (Object(given) !== given) throw new TypeError(`${path} must be an object.`);
    /** @type {Loose} */
    const result = {};
    for (const [name, convert] of Object.entries({ ...required, ...optional })) {
      const member = given[name];
      if (member !== undefined) result[name] = convert(member, `${path}.${name}`);
      else if (name in required) throw new TypeError(`${path}.${name} is missing.`);
    }
    return result;
  };

  /** @type {(binary: Converter) => Record<string, Converter>} */
  function schemas(binary) {
    const descriptors = listOf(dictionary({ type: text, id: binary }, { transports: listOf(text) }));
    const values = dictionary({ first: binary }, { second: binary });
    const prf = dictionary({}, { eval: values, evalByCredential: recordOf(values) });
    /** @type {Record<string, Converter>} */
    const common = {
      timeout: (value) => value >>> 0,
      hints: listOf(text),
      extensions: dictionary({}, { appid: text, credProps: Boolean, prf }),
    };
    const selection = dictionary(
      {},
      { authenticatorAttachment: text, residentKey: text, requireResidentKey: Boolean, userVerification: text },
    );
    return {
      create: dictionary(
        {
          rp: dictionary({ name: text }, { id: text }),
          user: dictionary({ id: binary, name: text, displayName: text }),
          challenge: binary,
          pubKeyCredParams: listOf(dictionary({ type: text, alg: (value) => value | 0 })),
        },
        { ...common, excludeCredentials: descriptors, authenticatorSelection: selection, attestation: text },
      ),
      get: dictionary(
        { challenge: binary },
        { ...common, rpId: text, allowCredentials: descriptors, userVerification: text },
      ),
    };
  }

  // The classes

  /**
   * The members of the objects that Fob creates. Any other object is passed to the browser's own getters.
   * @type {WeakMap<object, Loose>}
   */
  const ownMembers = new WeakMap();

  /** @type {(name: string, parent: any, members: string[]) => any} Members that end in () are methods. */
  function defineClass(name, parent, members) {
    if (!(name in globals)) {
      const constructor = function () {
        throw new TypeError("Illegal constructor");
      };
      Object.defineProperty(constructor, "name", { value: name });
      Object.defineProperty(constructor.prototype, Symbol.toStringTag, { value: name, configurable: true });
      if (parent) Object.setPrototypeOf(Object.setPrototypeOf(constructor, parent).prototype, parent.prototype);
      Object.defineProperty(self, name, { value: constructor, writable: true, configurable: true });
    }
    const { prototype } = globals[name];
    for (const member of members) defineMember(prototype, member.replace("()", ""), member.endsWith("()"));
    return globals[name];
  }

  /** @type {(prototype: object, name: string, isMethod: boolean) => void} */
  function defineMember(prototype, name, isMethod) {
    const native = Object.getOwnPropertyDescriptor(prototype, name);
    /** @this {object} */
    function read() {
      const own = ownMembers.get(this);
      if (own) return isMethod ? own[name]() : own[name];
      if (native) return (native.get || native.value).call(this);
      throw new TypeError("Illegal invocation");
    }
    const access = isMethod ? { value: read, writable: true } : { get: read };
    Object.defineProperty(prototype, name, { ...access, enumerable: true, configurable: true });
  }

  let hasClasses = false;

  function defineClasses() {
    if (hasClasses) return;
    hasClasses = true;
    defineClass("PublicKeyCredential", defineClass("Credential", null, ["id", "type"]), [
      "rawId", "response", "authenticatorAttachment", "getClientExtensionResults()", "toJSON()",
    ]);
    const response = defineClass("AuthenticatorResponse", null, ["clientDataJSON"]);
    defineClass("AuthenticatorAttestationResponse", response, [
      "attestationObject", "getTransports()", "getAuthenticatorData()", "getPublicKey()", "getPublicKeyAlgorithm()",
    ]);
    defineClass("AuthenticatorAssertionResponse", response, ["authenticatorData", "signature", "userHandle"]);
    defineClass("CredentialsContainer", null, []);
  }

  // A browser's own classes are patched only on first use, so that other pages do not load more slowly.
  if (!("PublicKeyCredential" in globals)) defineClasses();
  const { PublicKeyCredential, CredentialsContainer } = globals;

  /** @type {(type: string, members: Loose) => any} */
  function instance(type, members) {
    defineClasses();
    const object = Object.create(globals[type].prototype);
    ownMembers.set(object, members);
    return object;
  }

  /** @type {(json: Loose) => object} */
  function makeResponse(json) {
    const clientDataJSON = decode(json.clientDataJSON);
    const authenticatorData = decode(json.authenticatorData);
    if (json.signature) {
      const userHandle = json.userHandle ? decode(json.userHandle) : null;
      const signature = decode(json.signature);
      return instance("AuthenticatorAssertionResponse", { clientDataJSON, authenticatorData, signature, userHandle });
    }
    return instance("AuthenticatorAttestationResponse", {
      clientDataJSON,
      attestationObject: decode(json.attestationObject),
      getTransports: () => [...json.transports],
      getAuthenticatorData: () => authenticatorData,
      getPublicKey: () => (json.publicKey ? decode(json.publicKey) : null),
      getPublicKeyAlgorithm: () => json.publicKeyAlgorithm,
    });
  }

  /** @type {(json: Loose) => object} */
  function makeCredential(json) {
    const saved = stringify(json);
    return instance("PublicKeyCredential", {
      ...json,
      rawId: decode(json.rawId),
      response: makeResponse(json.response),
      toJSON: () => parse(saved),
      getClientExtensionResults() {
        const results = parse(saved).clientExtensionResults;
        if (results.prf && results.prf.results) results.prf.results = recordOf(decode)(results.prf.results, "");
        return results;
      },
    });
  }

  // Asking Fob

  let requestCount = 0;

  /** @param {Loose} request @param {AbortSignal} [signal] @returns {Promise<Loose>} */
  function ask(request, signal) {
    const id = ++requestCount;
    /** @type {(type: string, detail: string) => boolean} Returns whether a bridge accepted the event. */
    const send = (type, detail) => !dispatchEvent.call(self, new CustomEvent(type, { detail, cancelable: true }));
    return new Promise((resolve, reject) => {
      /** @type {(event: any) => void} */
      function onReply(event) {
        if (!`${event.detail}`.startsWith(`${id} `)) return;
        stop();
        resolve(parse(event.detail.slice(`${id} `.length)));
      }
      function abort() {
        stop();
        send("fob-cancel", `${id} `);
        reject(signal && signal.reason);
      }
      function stop() {
        removeEventListener.call(self, "fob-reply", onReply);
        if (signal) removeEventListener.call(signal, "abort", abort);
      }
      addEventListener.call(self, "fob-reply", onReply);
      if (signal) addEventListener.call(signal, "abort", abort);
      if (send("fob-request", `${id} ${stringify(request)}`)) return;
      stop();
      resolve({ useBrowser: true });
    });
  }

  /**
   * Offers the vault's passkeys beside the browser's own. The first credential wins, and ends the other request.
   * @param {Loose} options @param {AbortSignal} [signal] @param {(signal: AbortSignal) => Promise<unknown>} [askNative]
   */
  function autofill(options, signal, askNative) {
    const both = new AbortController();
    return new Promise((resolve, reject) => {
      if (signal) addEventListener.call(signal, "abort", () => reject(signal.reason));
      let running = askNative ? 2 : 1;
      /** @type {unknown} */
      let failure;
      /** @type {(error?: unknown) => void} A request that nobody serves stays pending, as in a browser. */
      function fail(error) {
        failure = error || failure;
        if (--running === 0 && failure) reject(failure);
      }
      ask({ verb: "get", options, mediation: "conditional" }, both.signal).then(({ credential, error }) => {
        if (credential) resolve(makeCredential(credential));
        else fail(error && new DOMException(error.message, error.name));
      }, fail);
      if (askNative) askNative(both.signal).then(resolve, fail);
    }).finally(() => both.abort());
  }

  /** @type {(verb: string) => (options?: Loose) => Promise<unknown>} */
  function ceremony(verb) {
    const native = CredentialsContainer.prototype[verb];
    /** @this {unknown} */
    return async function (options = {}) {
      const { publicKey, signal, mediation } = options || {};
      /** @type {(error: Error) => Promise<unknown>} */
      const leaveToBrowser = (error) => (native ? native.call(this, options) : Promise.reject(error));
      if (signal !== undefined && Object.prototype.toString.call(signal) !== "[object AbortSignal]") {
        throw new TypeError("signal must be an AbortSignal.");
      }
      if (publicKey === undefined) {
        return leaveToBrowser(new DOMException("Only publicKey credentials are supported.", "NotSupportedError"));
      }
      const converted = schemas(encode)[verb](publicKey, "publicKey");
      if (signal && signal.aborted) throw signal.reason;
      const notAllowed = new DOMException("The operation either timed out or was not allowed.", "NotAllowedError");
      if (mediation === "conditional" && verb === "get") {
        return autofill(converted, signal, native && ((signal) => native.call(this, { ...options, signal })));
      }
      // Sites make these two kinds of request as the page loads, so they must not open a dialog.
      if (mediation === "conditional") return leaveToBrowser(notAllowed);
      if (mediation === "silent") return leaveToBrowser(notAllowed);
      const { credential, error } = await ask({ verb, options: converted }, signal);
      if (credential) return makeCredential(credential);
      if (!error) return leaveToBrowser(notAllowed);
      throw error.name === "TypeError" ? new TypeError(error.message) : new DOMException(error.message, error.name);
    };
  }

  const nativeStatics = { ...PublicKeyCredential };
  const hasVault = async () => Boolean((await ask({ verb: "capabilities" })).hasVault);

  /** @type {(name: string, absent: any) => Promise<any>} */
  const askBrowser = async (name, absent) =>
    nativeStatics[name] ? nativeStatics[name].call(PublicKeyCredential) : absent;

  async function getClientCapabilities() {
    const platform = await hasVault();
    /** @type {Record<string, boolean>} */
    const own = {
      conditionalCreate: false, conditionalGet: true, "extension:appid": true, "extension:credProps": true,
      "extension:prf": true, hybridTransport: false, passkeyPlatformAuthenticator: platform, relatedOrigins: true,
      signalAllAcceptedCredentials: false, signalCurrentUserDetails: false, signalUnknownCredential: false,
      userVerifyingPlatformAuthenticator: platform,
    };
    const nativeCapabilities = await askBrowser("getClientCapabilities", {});
    const keys = Object.keys({ ...own, ...nativeCapabilities }).sort();
    return Object.fromEntries(keys.map((key) => [key, Boolean(own[key] || nativeCapabilities[key])]));
  }

  /** @type {(target: Loose, members: Loose) => void} */
  function supplyMissing(target, members) {
    for (const [name, value] of Object.entries(members)) {
      if (!Object.getOwnPropertyDescriptor(target, name)) target[name] = value;
    }
  }

  Object.assign(CredentialsContainer.prototype, { create: ceremony("create"), get: ceremony("get") });
  supplyMissing(CredentialsContainer.prototype, {
    store: () => Promise.reject(new DOMException("Passkeys are stored as they are created.", "NotSupportedError")),
    preventSilentAccess: async () => {},
  });
  Object.assign(PublicKeyCredential, {
    getClientCapabilities,
    isConditionalMediationAvailable: async () => true,
    isUserVerifyingPlatformAuthenticatorAvailable: async () =>
      (await hasVault()) || askBrowser("isUserVerifyingPlatformAuthenticatorAvailable", false),
  });
  supplyMissing(Object.getPrototypeOf(PublicKeyCredential), { isConditionalMediationAvailable: async () => false });
  supplyMissing(PublicKeyCredential, {
    /** @type {(json: Loose) => Loose} */
    parseCreationOptionsFromJSON: (json) => ({
      attestation: "none", excludeCredentials: [], hints: [], ...schemas(decode).create(json, "options"),
    }),
    /** @type {(json: Loose) => Loose} */
    parseRequestOptionsFromJSON: (json) => ({
      allowCredentials: [], hints: [], userVerification: "preferred", ...schemas(decode).get(json, "options"),
    }),
  });
  if (!("credentials" in Navigator.prototype)) {
    const container = Object.create(CredentialsContainer.prototype);
    const property = { get: () => container, enumerable: true, configurable: true };
    Object.defineProperty(Navigator.prototype, "credentials", property);
  }
})();
