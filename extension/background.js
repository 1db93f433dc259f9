// The background script has one module for each job.
import "./add.js";
import "./codes.js";
import "./fetching.js";
import "./offers.js";
import "./passkeys.js";
import "./startup.js";
