// What a site can observe of WebAuthn, in a form that does not depend on the authenticator's random choices.
/* global PublicKeyCredential, AuthenticatorResponse */
self.conformance = async function () {
  const bytes = (...values) => new Uint8Array(values);
  const hex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const kind = (value) => Object.prototype.toString.call(value);
  const shape = (value) =>
    kind(value) === "[object Object]"
      ? Object.keys(value).sort().map((key) => [key, shape(value[key])])
      : ["boolean", "number"].includes(typeof value) || Array.isArray(value) ? value : kind(value);
  // Chromium 150 leaves the results of PRF out of its JSON, and its authenticator has only the first transport.
  const jsonShape = (json) =>
    shape({
      ...json,
      response: { ...json.response, transports: json.response.transports?.[0] },
      clientExtensionResults: Object.keys(json.clientExtensionResults).sort(),
    });
  const everyByte = Uint8Array.from({ length: 300 }, (_, index) => index);
  const user = { id: bytes(0, 255, 128), name: "zoë \"<b>\"", displayName: "" };
  const creation = {
    rp: { name: "Example" },
    user,
    challenge: everyByte,
    pubKeyCredParams: [{ type: "public-key", alg: -7 }],
    authenticatorSelection: { residentKey: "required", userVerification: "required" },
  };
  const create = (changes, more) => navigator.credentials.create({ publicKey: { ...creation, ...changes }, ...more });
  const request = { challenge: bytes(1), userVerification: "required" };
  const get = (changes, more) => navigator.credentials.get({ publicKey: { ...request, ...changes }, ...more });
  const clientData = ({ response }) =>
    new TextDecoder().decode(response.clientDataJSON).replace(/("crossOrigin":false).*/, "$1");
  const allowOne = [{ type: "public-key", id: bytes(1) }];
  const byCredential = (key) => ({ prf: { evalByCredential: { [key]: { first: bytes(1) } } } });
  const rpId = location.hostname;
  // The names and lengths of a class's functions, and whether they could be called with new.
  const members = (target, ...names) =>
    names.map((name) => {
      const { get, value, enumerable, configurable, writable } = Object.getOwnPropertyDescriptor(target, name);
      const method = get || value;
      return [method.name, method.length, "prototype" in method, enumerable, configurable, Boolean(writable)];
    });
  let made;

  const checks = {
    classes: () =>
      [
        "Credential", "PublicKeyCredential", "CredentialsContainer", "AuthenticatorResponse",
        "AuthenticatorAttestationResponse", "AuthenticatorAssertionResponse",
      ].map((name) => [typeof self[name], self[name].name, Object.getPrototypeOf(self[name]).name]),
    container: () => [
      kind(navigator.credentials),
      navigator.credentials instanceof CredentialsContainer,
      ["create", "get", "store", "preventSilentAccess"].map((name) => typeof navigator.credentials[name]),
    ],
    members: () => [
      Object.getOwnPropertyDescriptor(PublicKeyCredential, "prototype").writable,
      members(PublicKeyCredential, "getClientCapabilities", "signalUnknownCredential", "parseRequestOptionsFromJSON"),
      members(PublicKeyCredential.prototype, "rawId", "toJSON"),
      members(CredentialsContainer.prototype, "create", "get", "store"),
      members(Navigator.prototype, "credentials"),
    ],
    unboundContainer: () => Navigator.prototype.credentials,
    constructing: () => new PublicKeyCredential(),
    unboundGetter: () => PublicKeyCredential.prototype.rawId,
    platform: () => PublicKeyCredential.isUserVerifyingPlatformAuthenticatorAvailable(),
    conditionalKnown: async () => typeof (await PublicKeyCredential.isConditionalMediationAvailable()),
    async capabilities() {
      const all = await PublicKeyCredential.getClientCapabilities();
      const keys = Object.keys(all);
      return [all["extension:prf"], all.relatedOrigins, typeof all.hybridTransport, `${keys}` === `${keys.sort()}`];
    },
    noOptions: () => navigator.credentials.create(),
    noPublicKey: () => navigator.credentials.get({}),
    noChallenge: () => create({ challenge: undefined }),
    textChallenge: () => create({ challenge: "abc" }),
    arrayChallenge: () => get({ challenge: [1, 2] }),
    noUser: () => create({ user: undefined }),
    noName: () => create({ rp: {} }),
    longHandle: () => create({ user: { ...user, id: new Uint8Array(65) } }),
    listIsNumber: () => create({ pubKeyCredParams: 1 }),
    noKnownType: () => create({ pubKeyCredParams: [{ type: "other", alg: -7 }] }),
    noKnownAlgorithm: () => self.isInFirefox || create({ pubKeyCredParams: [{ type: "public-key", alg: 42 }] }),
    otherSite: () => create({ rp: { name: "", id: "other.localhost" } }),
    childSite: () => get({ rpId: `a.${location.hostname}` }),
    unknownMediation: () => get({}, { mediation: "sometimes" }),
    appIDAtCreation: () => create({ extensions: { appid: "" } }),
    foreignExcludedAppID: () => create({ extensions: { appidExclude: "https://other.localhost/" } }),
    propertiesAtSignIn: () => get({ extensions: { credProps: true } }),
    blobWrittenAtCreation: () => create({ extensions: { largeBlob: { write: bytes(1) } } }),
    blobSupportAtSignIn: () => get({ extensions: { largeBlob: { support: "preferred" } } }),
    blobReadAndWritten: () =>
      get({ allowCredentials: allowOne, extensions: { largeBlob: { read: true, write: bytes(1) } } }),
    blobWrittenWithoutList: () => get({ extensions: { largeBlob: { write: bytes(1) } } }),
    signal: async () => kind(await PublicKeyCredential.signalUnknownCredential({ rpId, credentialId: "AQ" })),
    signalWithoutID: () => PublicKeyCredential.signalUnknownCredential({ rpId }),
    signalWithBadID: () =>
      PublicKeyCredential.signalAllAcceptedCredentials({ rpId, userId: "AQ", allAcceptedCredentialIds: ["a+b/"] }),
    signalForOtherSite: () =>
      PublicKeyCredential.signalCurrentUserDetails({ rpId: "localhost", userId: "AQ", name: "", displayName: "" }),
    byCredentialAtCreation: () => create({ extensions: byCredential("AQ") }),
    byCredentialWithoutList: () => get({ extensions: byCredential("AQ") }),
    byUnlistedCredential: () => get({ allowCredentials: allowOne, extensions: byCredential("Ag") }),
    byMalformedCredential: () => get({ allowCredentials: allowOne, extensions: byCredential("!") }),
    badSignal: () => get({}, { signal: 1 }),
    aborted: () => get({}, { signal: AbortSignal.abort() }),
    abortedWithReason: () => get({}, { signal: AbortSignal.abort(new RangeError()) }),
    parsing() {
      const json = { ...creation, challenge: "-_8", user: { ...user, id: "AA" } };
      const parsed = PublicKeyCredential.parseCreationOptionsFromJSON(json);
      return [kind(parsed.challenge), hex(parsed.challenge), hex(parsed.user.id), parsed.attestation, parsed.rp.name];
    },
    parsingRequest() {
      const allowCredentials = [{ type: "public-key", id: "AQ" }];
      const json = { challenge: "", allowCredentials, extensions: byCredential("AQ") };
      json.extensions.prf.evalByCredential.AQ.first = "Ag";
      const parsed = PublicKeyCredential.parseRequestOptionsFromJSON(json);
      return [hex(parsed.allowCredentials[0].id), hex(parsed.extensions.prf.evalByCredential.AQ.first)];
    },
    parsingBadText: () => PublicKeyCredential.parseRequestOptionsFromJSON({ challenge: "a+b/" }),
    async creating() {
      const challenge = everyByte.slice();
      const promise = create({
        challenge: new DataView(challenge.buffer, 3, 280),
        pubKeyCredParams: [{ type: "other", alg: -8 }, { type: "public-key", alg: "-7" }],
        excludeCredentials: [{ type: "other", id: bytes(1) }],
        attestation: "unheard-of",
        extensions: {
          credProps: true, unheardOf: 1, prf: { eval: { first: bytes(1), second: bytes() } },
          credBlob: bytes(7, 255), largeBlob: { support: "required" },
          credentialProtectionPolicy: "userVerificationRequired", enforceCredentialProtectionPolicy: true,
        },
      });
      challenge.fill(0);
      made = await promise;
      const { response } = made;
      const algorithm = { name: "ECDSA", namedCurve: "P-256" };
      return [
        kind(made), made instanceof Credential, response instanceof AuthenticatorResponse, kind(response),
        Object.keys(made), made.type, made.authenticatorAttachment, kind(made.rawId), made.rawId === made.rawId,
        clientData(made), hex(response.attestationObject).slice(0, 56), response.getTransports()[0],
        hex(response.getAuthenticatorData()).slice(0, 66), response.getPublicKeyAlgorithm(),
        kind(await crypto.subtle.importKey("spki", response.getPublicKey(), algorithm, false, ["verify"])),
        shape(made.getClientExtensionResults()), jsonShape(JSON.parse(JSON.stringify(made))),
      ];
    },
    async signingIn() {
      const extensions = { prf: { eval: { first: bytes() } }, getCredBlob: true, largeBlob: { read: true } };
      const used = await get({ extensions });
      const { response } = used;
      const [before, now] = [made, used].map((credential) => credential.getClientExtensionResults().prf.results);
      return [
        kind(response), used.id === made.id, clientData(used), hex(response.userHandle), kind(response.signature),
        hex(response.authenticatorData).slice(0, 66), hex(now.first) === hex(before.second), jsonShape(used.toJSON()),
        hex(used.getClientExtensionResults().getCredBlob), used.getClientExtensionResults().largeBlob,
      ];
    },
    emptyPRF: async () => (await get({ extensions: { prf: {} } })).getClientExtensionResults(),
    excluded: () => create({ excludeCredentials: [{ type: "public-key", id: made.rawId }] }),
    // Firefox has no authenticator to say so, and would wait for one.
    unknownCredential: () => self.isInFirefox || get({ allowCredentials: allowOne }),
  };

  const results = {};
  for (const [name, check] of Object.entries(checks)) {
    try {
      results[name] = await check();
    } catch (error) {
      results[name] = `${kind(error)} ${error.name}`;
    }
  }
  return results;
};
