// Supplies navigator.credentials in a page's own world, wrapping the browser's own if it has one.
// This script is not trusted. It only passes options on as JSON, and a bridge in an isolated world reports the origin.
//
// Pages replace built-ins: Prototype.js, for one, changes Array.from and what JSON.stringify makes of an array. So
// this uses plain loops and operators, and only the built-ins that are captured at the top.
(function () {
  "use strict";

  /** @typedef {Record<string, any>} Loose */
  /** @typedef {(value: any, path: string) => any} Converter */

  // document.open() runs this again in the same global.
  const installedMarker = Symbol.for("fob.passkeys");
  if (!self.isSecureContext || installedMarker in Navigator.prototype) return;

  /** @type {Loose} */
  const globals = self;
  const { AbortController, CustomEvent, DOMException, TypeError, Uint8Array } = self;
  const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;
  const { create, getOwnPropertyDescriptor, keys, setPrototypeOf } = Object;
  const { apply, defineProperty } = Reflect;
  const { get: weakGet, set: weakSet } = WeakMap.prototype;
  const { isArray } = Array;
  const { isView } = ArrayBuffer;
  const { now } = Date;
  const { parse, stringify } = JSON;
  const { toString } = Object.prototype;
  const { sort } = Array.prototype;
  const { slice } = String.prototype;
  /** @type {PromiseConstructor} An async function gives the real class, even if the global one was replaced. */
  const RealPromise = /** @type {any} */ ((async () => {})().constructor);

  /** @type {(target: object, name: string | symbol, property: Loose) => void} */
  const define = (target, name, property) =>
    void defineProperty(target, name, /** @type {Loose} */ ({ __proto__: null, ...property }));

  /** @type {(value: unknown) => boolean} */
  const isObject = (value) => (typeof value === "object" && value !== null) || typeof value === "function";

  /** @type {(value: unknown, type: string) => boolean} Unlike instanceof, this knows the objects of other frames. */
  const isA = (value, type) => apply(toString, value, []) === `[object ${type}]`;

  /** @type {(object: Loose, visit: (name: string, value: any) => void) => void} */
  function forEachMember(object, visit) {
    const names = keys(object);
    for (let index = 0; index < names.length; index++) visit(names[index], object[names[index]]);
  }

  define(Navigator.prototype, installedMarker, { value: true });

  // Binary values and JSON

  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

  /** @type {Converter} Gives base64url. */
  function encode(value, path) {
    const isBuffer = isA(value, "ArrayBuffer");
    if (!isBuffer && !isView(value)) throw new TypeError(`${path} must be an ArrayBuffer or a view.`);
    const bytes = isBuffer ? new Uint8Array(value) : new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    if (bytes.length > 1 << 20) throw new TypeError(`${path} is too long.`);
    let encoded = "";
    for (let bit = 0; bit < 8 * bytes.length; bit += 6) {
      const twoBytes = (bytes[bit >> 3] << 8) | bytes[(bit >> 3) + 1];
      encoded += alphabet[(twoBytes >> (10 - (bit % 8))) & 63];
    }
    return encoded;
  }

  /** @type {(encoded: string) => ArrayBuffer | undefined} */
  function decodeIfValid(encoded) {
    if (encoded.length % 4 === 1) return undefined;
    const digits = create(null);
    for (let digit = 0; digit < alphabet.length; digit++) digits[alphabet[digit]] = digit;
    const bytes = new Uint8Array((6 * encoded.length) >> 3);
    for (let index = 0; index < encoded.length; index++) {
      if (!(encoded[index] in digits)) return undefined;
      const bit = 6 * index;
      const twoBytes = digits[encoded[index]] << (10 - (bit % 8));
      bytes[bit >> 3] |= twoBytes >> 8;
      bytes[(bit >> 3) + 1] |= twoBytes;
    }
    return bytes.buffer;
  }

  /** @param {any} value @returns {ArrayBuffer} */
  function decode(value, path = "A value") {
    const buffer = decodeIfValid(`${value}`);
    if (!buffer) throw new DOMException(`${path} is not base64url.`, "EncodingError");
    return buffer;
  }

  /** @type {(value: any) => string} Unlike JSON.stringify, this ignores a toJSON that the page put on a prototype. */
  function serialize(value) {
    if (!isObject(value)) return stringify(value);
    let members = "";
    forEachMember(value, (name, member) => {
      members += `${members && ","}${isArray(value) ? "" : `${stringify(name)}:`}${serialize(member)}`;
    });
    return isArray(value) ? `[${members}]` : `{${members}}`;
  }

  // Options, converted as WebIDL does

  /** @type {Converter} */
  const text = (value) => `${value}`;

  /** @type {Converter} */
  const flag = (value) => !!value;

  /** @type {Converter} */
  function base64url(value, path) {
    const encoded = `${value}`;
    if (!decodeIfValid(encoded)) throw new TypeError(`${path} is not base64url.`);
    return encoded;
  }

  /** @type {(convert: Converter) => Converter} */
  const listOf = (convert) => (value, path) => {
    if (!isObject(value)) throw new TypeError(`${path} must be a sequence.`);
    const items = [];
    if (isArray(value)) {
      for (let index = 0; index < value.length; index++) items[index] = convert(value[index], `${path}[${index}]`);
    } else {
      for (const item of value) items[items.length] = convert(item, `${path}[${items.length}]`);
    }
    return items;
  };

  /** @type {(convert: Converter) => Converter} */
  const recordOf = (convert) => (value, path) => {
    if (!isObject(value)) throw new TypeError(`${path} must be an object.`);
    const result = create(null);
    forEachMember(value, (name, member) => (result[name] = convert(member, path)));
    return { ...result };
  };

  /** @type {(required: Record<string, Converter>, optional?: Record<string, Converter>) => Converter} */
  const dictionary = (required, optional) => (value, path) => {
    const given = value ?? {};
    if (!isObject(given)) throw new TypeError(`${path} must be an object.`);
    /** @type {Loose} */
    const result = {};
    forEachMember({ ...required, ...optional }, (name, convert) => {
      const member = given[name];
      if (member !== undefined) result[name] = convert(member, `${path}.${name}`);
      else if (getOwnPropertyDescriptor(required, name)) throw new TypeError(`${path}.${name} is missing.`);
    });
    return result;
  };

  /** @type {(binary: Converter) => Record<string, Converter>} */
  function schemas(binary) {
    const descriptors = listOf(dictionary({ type: text, id: binary }, { transports: listOf(text) }));
    const values = dictionary({ first: binary }, { second: binary });
    const extensions = dictionary({}, {
      appid: text, appidExclude: text, credBlob: binary, credProps: flag, credentialProtectionPolicy: text,
      enforceCredentialProtectionPolicy: flag, getCredBlob: flag, hmacCreateSecret: flag, minPinLength: flag,
      largeBlob: dictionary({}, { support: text, read: flag, write: binary }),
      prf: dictionary({}, { eval: values, evalByCredential: recordOf(values) }),
    });
    /** @type {Record<string, Converter>} */
    const common = { timeout: (value) => value >>> 0, hints: listOf(text), extensions };
    const selection = dictionary(
      {},
      { authenticatorAttachment: text, residentKey: text, requireResidentKey: flag, userVerification: text },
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
      signalUnknownCredential: dictionary({ rpId: text, credentialId: base64url }),
      signalAllAcceptedCredentials: dictionary({
        rpId: text, userId: base64url, allAcceptedCredentialIds: listOf(base64url),
      }),
      signalCurrentUserDetails: dictionary({ rpId: text, userId: base64url, name: text, displayName: text }),
    };
  }

  // The classes

  /**
   * The members of the objects that Fob creates. Any other object is passed to the browser's own getters.
   * @type {WeakMap<object, Loose>}
   */
  const ownMembers = new WeakMap();

  /** @type {Loose} The classes by name, in case the page replaces their globals. */
  const classes = create(null);

  /** @param {string} name @param {any} [parent] @returns {any} The browser's own class, if it has one. */
  function findOrDefineClass(name, parent) {
    if (name in globals) return (classes[name] = globals[name]);
    const constructor = function () {
      throw new TypeError("Illegal constructor");
    };
    define(constructor, "name", { value: name });
    define(constructor, "prototype", { writable: false });
    define(constructor.prototype, Symbol.toStringTag, { value: name, configurable: true });
    if (parent) setPrototypeOf(setPrototypeOf(constructor, parent).prototype, parent.prototype);
    define(self, name, { value: constructor, writable: true, configurable: true });
    return (classes[name] = constructor);
  }

  /** @type {(target: object, members: Loose) => void} Copies methods and getters. */
  function supply(target, members) {
    const names = keys(members);
    for (let index = 0; index < names.length; index++) {
      define(target, names[index], /** @type {Loose} */ (getOwnPropertyDescriptor(members, names[index])));
    }
  }

  /** @type {(type: string, attributes: string[], methods?: string[]) => void} */
  function defineMembers(type, attributes, methods = []) {
    const { prototype } = classes[type];
    /** @type {(name: string, isMethod: boolean) => void} */
    function defineMember(name, isMethod) {
      const native = getOwnPropertyDescriptor(prototype, name);
      /** @type {(object: object) => unknown} */
      function read(object) {
        const own = apply(weakGet, ownMembers, [object]);
        if (own && name in own) return isMethod ? own[name]() : own[name];
        if (native) return apply(isMethod ? native.value : native.get, object, []);
        throw new TypeError("Illegal invocation");
      }
      // As members of a literal, the functions get the names that WebIDL asks for, and are not constructors.
      supply(prototype, isMethod ? { [name]() { return read(this); } } : { get [name]() { return read(this); } });
    }
    forEachMember(attributes, (_, name) => defineMember(name, false));
    forEachMember(methods, (_, name) => defineMember(name, true));
  }

  let hasClasses = false;

  function defineClasses() {
    if (hasClasses) return;
    hasClasses = true;
    const response = findOrDefineClass("AuthenticatorResponse");
    findOrDefineClass("AuthenticatorAttestationResponse", response);
    findOrDefineClass("AuthenticatorAssertionResponse", response);
    defineMembers("Credential", ["id", "type"]);
    defineMembers("PublicKeyCredential", ["rawId", "response", "authenticatorAttachment"], [
      "getClientExtensionResults", "toJSON",
    ]);
    defineMembers("AuthenticatorResponse", ["clientDataJSON"]);
    defineMembers("AuthenticatorAttestationResponse", ["attestationObject"], [
      "getTransports", "getAuthenticatorData", "getPublicKey", "getPublicKeyAlgorithm",
    ]);
    defineMembers("AuthenticatorAssertionResponse", ["authenticatorData", "signature", "userHandle"]);
  }

  const hasOwnWebAuthn = "PublicKeyCredential" in globals;
  const Credential = findOrDefineClass("Credential");
  const PublicKeyCredential = findOrDefineClass("PublicKeyCredential", Credential);
  const CredentialsContainer = findOrDefineClass("CredentialsContainer");
  // A browser's own classes are patched only on first use, so that other pages do not load more slowly.
  if (!hasOwnWebAuthn) defineClasses();

  /** @type {(type: string, members: Loose) => any} */
  function instance(type, members) {
    defineClasses();
    const object = create(classes[type].prototype);
    apply(weakSet, ownMembers, [object, members]);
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
      getTransports: () => listOf(text)(json.transports, ""),
      getAuthenticatorData: () => authenticatorData,
      getPublicKey: () => (json.publicKey ? decode(json.publicKey) : null),
      getPublicKeyAlgorithm: () => json.publicKeyAlgorithm,
    });
  }

  /** @type {(json: Loose) => object} */
  function makeCredential(json) {
    const saved = serialize(json);
    return instance("PublicKeyCredential", {
      ...json,
      rawId: decode(json.rawId),
      response: makeResponse(json.response),
      toJSON: () => parse(saved),
      getClientExtensionResults() {
        const results = parse(saved).clientExtensionResults;
        if (results.prf?.results) results.prf.results = recordOf(decode)(results.prf.results, "");
        if (results.largeBlob?.blob !== undefined) results.largeBlob.blob = decode(results.largeBlob.blob);
        if (results.getCredBlob !== undefined) results.getCredBlob = decode(results.getCredBlob);
        return results;
      },
    });
  }

  // Asking Fob

  let requestCount = 0;
  /** When the page last heard from its server, as far as this script can tell: at its load, or for a ceremony. */
  let informedAt = now();

  /** @param {Loose} request @param {AbortSignal} [signal] @returns {Promise<Loose>} */
  function ask(request, signal) {
    const prefix = `${++requestCount} `;
    /** @type {(type: string, detail: string) => boolean} Returns whether a bridge accepted the event. */
    const send = (type, detail) => !apply(dispatchEvent, self, [new CustomEvent(type, { detail, cancelable: true })]);
    return new RealPromise((resolve, reject) => {
      /** @type {(event: any) => void} */
      function onReply({ detail }) {
        if (apply(slice, `${detail}`, [0, prefix.length]) !== prefix) return;
        stop();
        const reply = setPrototypeOf(parse(apply(slice, detail, [prefix.length])), null);
        if (reply.credential) informedAt = now();
        resolve(reply);
      }
      function abort() {
        stop();
        send("fob-cancel", prefix);
        reject(signal?.reason);
      }
      function stop() {
        apply(removeEventListener, self, ["fob-reply", onReply]);
        if (signal) apply(removeEventListener, signal, ["abort", abort]);
      }
      apply(addEventListener, self, ["fob-reply", onReply]);
      if (signal) apply(addEventListener, signal, ["abort", abort]);
      if (send("fob-request", prefix + serialize(request))) return;
      stop();
      resolve(create(null));
    });
  }

  /** @type {(error: Loose) => Error} */
  const makeError = ({ name, message }) =>
    name === "TypeError" ? new TypeError(message) : new DOMException(message, name);

  /** @type {(message: string) => Error} */
  const notSupported = (message) => new DOMException(message, "NotSupportedError");

  // Ceremonies

  const nativeMethods = { create: CredentialsContainer.prototype.create, get: CredentialsContainer.prototype.get };

  /**
   * Offers the vault's passkeys beside the browser's own. The first credential wins, and ends the other request.
   * @param {Loose} options @param {AbortSignal} [signal] @param {(signal: AbortSignal) => unknown} [askBrowser]
   */
  async function autofill(options, signal, askBrowser) {
    const both = new AbortController();
    try {
      return await new RealPromise((resolve, reject) => {
        if (signal) apply(addEventListener, signal, ["abort", () => reject(signal.reason)]);
        let running = askBrowser ? 2 : 1;
        /** @type {unknown} */
        let failure;
        /** @type {(request: () => unknown) => Promise<void>} If nobody serves it, it stays pending. */
        async function enter(request) {
          try {
            const credential = await request();
            if (credential) resolve(credential);
          } catch (error) {
            failure = error;
          }
          if (--running === 0 && failure) reject(failure);
        }
        enter(async () => {
          const { credential, error } = await ask({ verb: "get", options, mediation: "conditional" }, both.signal);
          if (error) throw makeError(error);
          return credential && makeCredential(credential);
        });
        if (askBrowser) enter(() => askBrowser(both.signal));
      });
    } finally {
      both.abort();
    }
  }

  /** @type {(verb: "create" | "get", container: unknown, options: Loose | null) => Promise<unknown>} */
  async function ceremony(verb, container, options) {
    const { publicKey, signal, mediation: givenMediation = "optional", uiMode } = options ?? {};
    const mediation = `${givenMediation}`;
    const native = nativeMethods[verb];
    /** @type {(error: Error) => unknown} */
    function leaveToBrowser(error) {
      if (!native) throw error;
      return apply(native, container, [options]);
    }
    if (signal !== undefined && !isA(signal, "AbortSignal")) throw new TypeError("signal must be an AbortSignal.");
    const opensDialog = mediation === "optional" || mediation === "required";
    if (!opensDialog && mediation !== "conditional" && mediation !== "silent") {
      // The browser rejects it too, unless it knows a newer value.
      return await leaveToBrowser(new TypeError("mediation must be silent, optional, conditional or required."));
    }
    if (publicKey === undefined) return await leaveToBrowser(notSupported("Only publicKey credentials are supported."));
    const converted = schemas(encode)[verb](publicKey, "publicKey");
    if (signal?.aborted) throw signal.reason;

    // Browsers refuse these. Fob's other interfaces ignore them.
    const { appid, credProps } = converted.extensions ?? {};
    if (verb === "create" && appid !== undefined) throw notSupported("extensions.appid is only for signing in.");
    if (verb === "get" && credProps) throw notSupported("extensions.credProps is only for creating a credential.");

    const notAllowed = new DOMException("The operation either timed out or was not allowed.", "NotAllowedError");
    // Such a request must fail at once if there is no passkey, which would tell the page what the vault holds.
    if (native && uiMode === "immediate") return await leaveToBrowser(notAllowed);
    if (mediation === "conditional" && verb === "get") {
      /** @type {(signal: AbortSignal) => unknown} */
      const askBrowser = (signal) => apply(native, container, [{ ...options, signal }]);
      return await autofill(converted, signal, native && askBrowser);
    }
    // Sites make the other quiet requests without the user, so they must not open a dialog.
    if (!opensDialog) return await leaveToBrowser(notAllowed);
    const { credential, error } = await ask({ verb, options: converted }, signal);
    if (credential) return makeCredential(credential);
    if (error) throw makeError(error);
    return await leaveToBrowser(notAllowed);
  }

  // Static methods

  const nativeStatics = { ...PublicKeyCredential };
  const hasVault = async () => !!(await ask({ verb: "capabilities" })).hasVault;

  /** @type {(name: string, ...values: unknown[]) => any} Gives undefined if the browser lacks the method. */
  const callNative = (name, ...values) =>
    nativeStatics[name] && apply(nativeStatics[name], PublicKeyCredential, values);

  /** @type {(method: string, options: unknown) => Promise<void>} Fob replies before it looks into the vault. */
  async function sendSignal(method, options) {
    const converted = schemas(encode)[method](options, "options");
    const reply = ask({ verb: "signal", method, options: converted, informedAt });
    if (nativeStatics[method]) return await callNative(method, converted);
    const { error } = await reply;
    if (error) throw makeError(error);
  }

  async function capabilities() {
    const vault = await hasVault();
    // Without a vault, the extension leaves every request to the browser.
    const serves = vault || !hasOwnWebAuthn;
    /** @type {Record<string, boolean>} */
    const all = {
      conditionalCreate: false, conditionalGet: vault, hybridTransport: false, passkeyPlatformAuthenticator: vault,
      relatedOrigins: serves, signalAllAcceptedCredentials: vault, signalCurrentUserDetails: vault,
      signalUnknownCredential: vault, userVerifyingPlatformAuthenticator: vault,
    };
    const extensions = [
      "appid", "appidExclude", "credBlob", "credProps", "credProtect", "credentialProtectionPolicy",
      "enforceCredentialProtectionPolicy", "getCredBlob", "hmacCreateSecret", "largeBlob", "minPinLength", "prf",
    ];
    forEachMember(extensions, (_, name) => (all[`extension:${name}`] = serves));
    forEachMember((await callNative("getClientCapabilities")) ?? {}, (name, isSupported) => {
      const isExtension = apply(slice, name, [0, "extension:".length]) === "extension:";
      const isDropped = vault && isExtension && !(name in all);
      all[name] = all[name] || (isSupported && !isDropped);
    });
    /** @type {Record<string, boolean>} */
    const sorted = {};
    forEachMember(apply(sort, keys(all), []), (_, name) => (sorted[name] = all[name]));
    return sorted;
  }

  supply(CredentialsContainer.prototype, {
    create(options = {}) { return ceremony("create", this, options); },
    get(options = {}) { return ceremony("get", this, options); },
  });
  supply(PublicKeyCredential, {
    getClientCapabilities: () => capabilities(),
    isConditionalMediationAvailable: async () =>
      (await hasVault()) || !!(await callNative("isConditionalMediationAvailable")),
    isUserVerifyingPlatformAuthenticatorAvailable: async () =>
      (await hasVault()) || !!(await callNative("isUserVerifyingPlatformAuthenticatorAvailable")),
    /** @param {unknown} options */
    signalAllAcceptedCredentials: (options) => sendSignal("signalAllAcceptedCredentials", options),
    /** @param {unknown} options */
    signalCurrentUserDetails: (options) => sendSignal("signalCurrentUserDetails", options),
    /** @param {unknown} options */
    signalUnknownCredential: (options) => sendSignal("signalUnknownCredential", options),
  });
  if (!nativeStatics.parseRequestOptionsFromJSON) {
    supply(PublicKeyCredential, {
      /** @param {unknown} json */
      parseCreationOptionsFromJSON: (json) => ({
        attestation: "none", excludeCredentials: [], hints: [], ...schemas(decode).create(json, "options"),
      }),
      /** @param {unknown} json */
      parseRequestOptionsFromJSON: (json) => ({
        allowCredentials: [], hints: [], userVerification: "preferred", ...schemas(decode).get(json, "options"),
      }),
    });
  }
  if ("credentials" in Navigator.prototype) return;

  const container = create(CredentialsContainer.prototype);
  const ownNavigator = navigator;
  supply(Navigator.prototype, {
    get credentials() {
      if (this !== /** @type {unknown} */ (ownNavigator)) throw new TypeError("Illegal invocation");
      return container;
    },
  });
  supply(CredentialsContainer.prototype, {
    /** @param {unknown} credential */
    async store(credential) {
      if (!isObject(credential)) throw new TypeError("credential must be a Credential.");
      throw notSupported("Passkeys are stored as they are created.");
    },
    async preventSilentAccess() {},
  });
  supply(Credential, { isConditionalMediationAvailable: async () => false });
})();
