// The background script has one module for each job.
import "./codes.js";
import "./passkeys.js";
